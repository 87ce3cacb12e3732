import { afterEach, expect, test, vi } from "vitest";
import { afterPaint, paintFirst } from "./paint";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test.each([
  ["the next frame", (frame: () => void) => setTimeout(frame, 16), 20],
  ["a timeout, in a tab that gets no frame", () => 0, 200],
])("after a touch, a task runs once and only after %s", (_, requestFrame, ms) => {
  vi.useFakeTimers();
  vi.stubGlobal("requestAnimationFrame", requestFrame);
  const task = vi.fn();
  paintFirst();
  afterPaint(task);
  vi.advanceTimersByTime(15);
  expect(task).not.toHaveBeenCalled();
  vi.advanceTimersByTime(ms - 15);
  expect(task).toHaveBeenCalledTimes(1);
  vi.runAllTimers();
  afterPaint(task);
  expect(task).toHaveBeenCalledTimes(2);
});
