import { useEffect, useState } from "preact/hooks";
import { useLatest } from "./useLatest";

/** Acts once after this long, unless that is null. A change in `restarts` begins the wait again. */
export function useTimeout(ms: number | null, action: () => void, restarts: unknown[] = []): void {
  const latest = useLatest(action);
  useEffect(() => {
    if (ms === null) return;
    const timer = setTimeout(() => latest.current(), ms);
    return () => clearTimeout(timer);
  }, [ms, ...restarts]);
}

/** Counts up at this pace. */
export function useTicks(ms: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((count) => count + 1), ms);
    return () => clearInterval(timer);
  }, [ms]);
  return ticks;
}

/** Renders again several times a second. The time is read afresh, so a hidden tab is never behind. */
export function useNow(): number {
  useTicks(100);
  return performance.now();
}

/** The value, changing at most once in this long, and never further behind than that. */
export function useThrottled<T>(value: T, ms: number): T {
  const [shown, setShown] = useState(value);
  useTimeout(shown === value ? null : ms, () => setShown(value), [shown]);
  return shown;
}
