import { expect, test, vi } from "vitest";
import type { Message } from "../protocol";
import type { ReconnectingSocket } from "./__mocks__/reconnectingSocket";
import { session } from "./session";
import { sendFile } from "./upload";

vi.mock("./reconnectingSocket");

const socket = session.socket as unknown as ReconnectingSocket;
const receive = (message: Message) => socket.receive(message, false);
const open = (words: string) =>
  sendFile(new Blob([words]), { type: "open_replay" }, "replay_opened");

/** Answers a one-chunk upload as the server would, and names the replay after its content. */
async function serve(): Promise<void> {
  const chunk = await vi.waitUntil(
    () => socket.sent.find((sent) => sent.type === "upload"),
    20_000,
  );
  expect(socket.sent.splice(0)).toEqual([chunk]);
  receive({ type: "uploaded", size: chunk.data.length });
  expect(socket.sent.splice(0)).toEqual([{ type: "open_replay", ref: chunk.ref }]);
  receive({ type: "replay_opened", id: new TextDecoder().decode(chunk.data) });
}

test("a second file waits for the first, and gets its own answer", async () => {
  const answers = Promise.all([open("first"), open("second")]);
  await serve();
  await serve();
  expect(await answers).toMatchObject([{ id: "first" }, { id: "second" }]);
}, 60_000);

test("a room's error is not taken for a file's", async () => {
  const listener = vi.fn();
  session.listen(listener);
  const answer = open("mine");
  await vi.waitUntil(() => socket.sent.length, 20_000);
  receive({ type: "error", code: "no_such_room", message: "" });
  expect(listener).toHaveBeenCalledOnce();
  await serve();
  expect(await answer).toMatchObject({ id: "mine" });
}, 60_000);

test("only the error with the upload's ref ends it, whatever its code", async () => {
  const answer = open("mine");
  const { ref } = await vi.waitUntil(() => socket.sent.pop(), 20_000);
  receive({ type: "error", code: "rate_limited", message: "", ref: "another" });
  receive({ type: "error", code: "upgrading", message: "", ref: ref ?? "none" });
  expect(await answer).toMatchObject({ code: "upgrading" });
}, 60_000);
