import { beforeEach, expect, test, vi } from "vitest";
import type { Line } from "../net/__mocks__/line";
import { session } from "../net/session";
import type { Message } from "../protocol";
import { guest } from "./guest";
import { visit } from "./visit";

vi.mock("../net/line");
vi.hoisted(() => {
  vi.stubGlobal("location", new URL("http://localhost/"));
  vi.stubGlobal("history", { state: null, pushState() {}, replaceState() {} });
});

const line = session.line as unknown as Line;
const hear = (message: object, isGreeting = false) => line.hear(message as Message, isGreeting);
const welcome = { type: "welcome", player: { id: "ada" } };
const snapshotOf = (id: string) => ({ type: "snapshot", room: { id, seats: [], rematch: null } });

visit.start();
guest.start();
beforeEach(() => {
  vi.useFakeTimers();
  visit.leave();
  hear(welcome, true);
});

test("a late refusal of something else does not call off a new room", () => {
  visit.openRoom({ type: "create", settings: { rules: {} } });
  hear({ type: "error", code: "out_of_place" });
  hear(snapshotOf("new"));
  expect(visit.table.value?.id).toBe("new");
});

test("a late refusal from the last room does not stop the retries in this one", () => {
  visit.enter({ type: "join", room: "gone" });
  visit.enter({ type: "join", room: "here" });
  hear({ type: "error", code: "no_such_room" });
  hear(snapshotOf("here"));
  hear({ type: "paused" });
  hear({ type: "error", code: "unavailable" });
  line.sent.length = 0;
  vi.advanceTimersByTime(1000);
  expect(line.sent).toMatchObject([{ type: "join", room: "here" }]);
});

test("a name that the last guest never got does not hold up the next guest's", () => {
  guest.rename("Ada");
  guest.startAfresh();
  hear(welcome, true);
  guest.rename("Bo");
  hear(welcome);
  expect(guest.newName.value).toBeNull();
});
