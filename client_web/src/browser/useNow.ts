import { useEffect, useState } from "preact/hooks";

/** Renders again several times a second. The time is read afresh, so a hidden tab is never behind. */
export function useNow(): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 100);
    return () => clearInterval(timer);
  }, []);
  return performance.now();
}
