import { beforeEach, expect, test, vi } from "vitest";
import type { ReconnectingSocket } from "../net/__mocks__/reconnectingSocket";
import { session } from "../net/session";
import type { Message } from "../protocol";
import { guest } from "../state/guest";
import { roomSubscription } from "../state/roomSubscription";
import { TournamentSubscription } from "../tournaments/model/subscription";

vi.mock("../net/reconnectingSocket");
vi.hoisted(() => {
  vi.stubGlobal("location", new URL("http://localhost/"));
  vi.stubGlobal("document", { cookie: "" });
  vi.stubGlobal("scrollY", 0);
  vi.stubGlobal("history", { state: null, pushState() {}, replaceState() {} });
});

const socket = session.socket as unknown as ReconnectingSocket;
const receive = (message: object, isHandshake = false) =>
  socket.receive(message as Message, isHandshake);
const welcome = { type: "welcome", player: { id: "ada" } };
const snapshotOf = (id: string) => ({ type: "snapshot", room: { id, seats: [], rematch: null } });
const createRoom = () =>
  roomSubscription.openRoom({ type: "create", settings: { rules: { game: "link" } } });
const lastRef = () => socket.sent.at(-1)?.ref;

roomSubscription.start();
guest.start();
beforeEach(() => {
  vi.useFakeTimers();
  roomSubscription.leave();
  receive(welcome, true);
});

test("a late error for another request does not cancel a new room", () => {
  createRoom();
  receive({ type: "error", code: "out_of_place" });
  receive(snapshotOf("new"));
  expect(roomSubscription.store.value?.id).toBe("new");
});

test("a late refusal from the last room does not stop the retries in this one", () => {
  roomSubscription.enter({ type: "join", room: "gone" });
  roomSubscription.enter({ type: "join", room: "here" });
  receive({ type: "error", code: "no_such_room" });
  receive(snapshotOf("here"));
  receive({ type: "paused" });
  receive({ type: "error", code: "unavailable" });
  socket.sent.length = 0;
  vi.advanceTimersByTime(1000);
  expect(socket.sent).toMatchObject([{ type: "join", room: "here" }]);
});

test("the last guest's unanswered rename does not block the next guest's", () => {
  guest.rename("Ada");
  guest.change(null);
  receive(welcome, true);
  guest.rename("Bo");
  receive(welcome);
  expect(guest.newName.value).toBeNull();
});

test("a create keeps its ref through a reconnect, and the next one has another", () => {
  socket.sent.length = 0;
  createRoom();
  receive(welcome, true);
  receive(snapshotOf("first"));
  createRoom();
  const [first, resent, next] = socket.sent.map(({ ref }) => ref);
  expect(resent).toBe(first);
  expect(next).not.toBe(first);
});

test.each([
  ["its own error", lastRef, false],
  ["an error of a release-1 node", () => undefined, false],
  ["another request's error", () => "another", true],
])("after %s, whether a room is still being opened", (_, ref, isOpening) => {
  createRoom();
  receive({ type: "error", code: "rate_limited", ref: ref() });
  expect(roomSubscription.isOpening.value).toBe(isOpening);
});

test("a join shows its own error, and not the last room's", () => {
  roomSubscription.enter({ type: "join", room: "gone" });
  const earlier = lastRef();
  roomSubscription.enter({ type: "join", room: "here" });
  receive({ type: "error", code: "no_such_room", ref: earlier });
  expect(roomSubscription.joinError.value).toBeNull();
  receive({ type: "error", code: "bad_message", ref: lastRef() });
  expect(roomSubscription.joinError.value).toBe("bad_message");
});

test.each(["rate_limited", "bad_message"])("a rename ends only at its own %s", (code) => {
  guest.rename("Cy");
  const ref = lastRef();
  receive({ type: "error", code, ref: "another" });
  expect(guest.newName.value).toBe("Cy");
  receive({ type: "error", code, ref });
  expect(guest.newName.value).toBeNull();
});

test("a tournament is not taken for deleted because the last one was", () => {
  const deleted = new TournamentSubscription("deleted", session);
  const earlier = lastRef();
  deleted.stop();
  const next = new TournamentSubscription("next", session);
  receive({ type: "error", code: "no_such_event", ref: earlier });
  expect(next.isGone.value).toBe(false);
  receive({ type: "error", code: "no_such_event", ref: lastRef() });
  expect(next.isGone.value).toBe(true);
  next.stop();
});
