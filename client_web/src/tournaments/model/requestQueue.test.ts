import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { ErrorCode, Message } from "../../protocol";
import { RequestQueue } from "./requestQueue";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const error = (code: ErrorCode, ref?: string): Message => ({
  type: "error",
  code,
  message: "",
  ref,
});

function twoActions() {
  const sent: unknown[] = [];
  const queue = new RequestQueue((request) => sent.push(request.ref));
  const answers = ["a", "b"].map((ref) =>
    queue.ask({ type: "manage", ref, action: { kind: "pause" } }, "managed"),
  );
  return { sent, queue, answers };
}

test("an action is sent again with its ref until it is answered, and only then the next", async () => {
  const { sent, queue, answers } = twoActions();
  expect(queue.receive(error("unavailable"))).toBe(false);
  expect(queue.receive(error("no_such_room"))).toBe(false);
  vi.advanceTimersByTime(4000);
  queue.receive({ type: "managed", ref: "a" });
  expect(queue.receive({ type: "managed", ref: "a" })).toBe(false);
  queue.receive(error("not_now"));
  vi.advanceTimersByTime(60_000);
  expect(sent).toEqual(["a", "a", "b"]);
  expect(await Promise.all(answers)).toMatchObject([{ ref: "a" }, { code: "not_now" }]);
});

test("an error with a ref ends only its own request, unless it will pass", async () => {
  const { sent, queue, answers } = twoActions();
  expect(queue.receive(error("rate_limited", "an emote"))).toBe(false);
  expect(queue.receive(error("unavailable", "a"))).toBe(false);
  expect(queue.receive(error("server_full", "a"))).toBe(true);
  // The answer to a second copy of the first request.
  expect(queue.receive(error("not_now", "a"))).toBe(false);
  queue.receive({ type: "managed", ref: "b" });
  expect(sent).toEqual(["a", "b"]);
  expect(await Promise.all(answers)).toMatchObject([{ code: "server_full" }, { type: "managed" }]);
});

test("after a long outage an action is given up, and not done late", async () => {
  const { sent, queue, answers } = twoActions();
  vi.advanceTimersByTime(30_000);
  sent.length = 0;
  queue.resend();
  expect(sent).toEqual([]);
  expect(await Promise.all(answers)).toMatchObject([
    { code: "unavailable" },
    { code: "unavailable" },
  ]);
});
