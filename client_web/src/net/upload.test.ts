import { expect, test, vi } from "vitest";
import type { Message } from "../protocol";
import type { Line } from "./__mocks__/line";
import { session } from "./session";
import { sendFile } from "./upload";

vi.mock("./line");

const line = session.line as unknown as Line;
const hear = (message: Message) => line.hear(message, false);
const open = (words: string) =>
  sendFile(new Blob([words]), { type: "open_replay" }, "replay_opened");

/** Plays the server's part for a file of one piece, and names the replay after its content. */
async function serve(): Promise<void> {
  const piece = await vi.waitUntil(() => line.sent.find((sent) => sent.type === "upload"), 20_000);
  expect(line.sent.splice(0)).toEqual([piece]);
  hear({ type: "uploaded", size: piece.data.length });
  expect(line.sent.splice(0)).toEqual([{ type: "open_replay" }]);
  hear({ type: "replay_opened", id: new TextDecoder().decode(piece.data) });
}

test("a second file waits for the first, and gets its own answer", async () => {
  const answers = Promise.all([open("first"), open("second")]);
  await serve();
  await serve();
  expect(await answers).toMatchObject([{ id: "first" }, { id: "second" }]);
}, 60_000);

test("a room's error is not taken for a file's", async () => {
  const heard = vi.fn();
  session.listen(heard);
  const answer = open("mine");
  await vi.waitUntil(() => line.sent.length, 20_000);
  hear({ type: "error", code: "no_such_room", message: "" });
  expect(heard).toHaveBeenCalledOnce();
  await serve();
  expect(await answer).toMatchObject({ id: "mine" });
}, 60_000);
