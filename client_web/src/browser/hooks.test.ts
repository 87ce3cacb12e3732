import { h, render } from "preact";
import { act } from "preact/test-utils";
import { expect, test, vi } from "vitest";
import { useThrottled } from "./hooks";

test("a throttled value keeps updating while its source changes constantly", async () => {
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
