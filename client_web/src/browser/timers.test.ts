import { h, render } from "preact";
import { act } from "preact/test-utils";
import { expect, test, vi } from "vitest";
import { useThrottled } from "./timers";

test("a throttled value keeps up with one that never rests", async () => {
  vi.useFakeTimers();
  vi.stubGlobal("document", {});
  const [page, seen] = [{} as Element, new Set<number>()];
  const Probe = ({ count }: { count: number }) => {
    seen.add(useThrottled(count, 1000));
    return null;
  };
  for (let count = 0; count < 9; count++) {
    await act(() => render(h(Probe, { count }), page));
    await act(() => void vi.advanceTimersByTime(300));
  }
  expect([...seen]).toEqual([0, 4, 8]);
});
