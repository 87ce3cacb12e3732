import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { ErrorCode, Message } from "../../protocol";
import { Errands } from "./errands";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const error = (code: ErrorCode): Message => ({ type: "error", code, message: "" });

function twoActions() {
  const sent: string[] = [];
  const errands = new Errands((request) => "ref" in request && sent.push(request.ref));
  const answers = ["a", "b"].map((ref) =>
    errands.run(
      { type: "manage", ref, action: { kind: "pause" } },
      (message) => message.type === "managed" && message.ref === ref,
    ),
  );
  return { sent, errands, answers };
}

test("an action is sent again with its ref until it is answered, and only then the next", async () => {
  const { sent, errands, answers } = twoActions();
  expect(errands.hear(error("unavailable"))).toBe(false);
  expect(errands.hear(error("no_such_room"))).toBe(false);
  vi.advanceTimersByTime(4000);
  errands.hear({ type: "managed", ref: "a" });
  expect(errands.hear({ type: "managed", ref: "a" })).toBe(false);
  errands.hear(error("not_now"));
  vi.advanceTimersByTime(60_000);
  expect(sent).toEqual(["a", "a", "b"]);
  expect(await Promise.all(answers)).toMatchObject([{ ref: "a" }, { code: "not_now" }]);
});

test("after a long outage an action is given up, and not done late", async () => {
  const { sent, errands, answers } = twoActions();
  vi.advanceTimersByTime(30_000);
  sent.length = 0;
  errands.resend();
  expect(sent).toEqual([]);
  expect(await Promise.all(answers)).toMatchObject([
    { code: "unavailable" },
    { code: "unavailable" },
  ]);
});
