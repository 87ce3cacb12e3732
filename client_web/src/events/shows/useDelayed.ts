import { useEffect, useRef, useState } from "preact/hooks";

/** The value as it was that long ago, and null until then. */
export function useDelayed<T>(value: T | null, ms: number): T | null {
  const [shown, setShown] = useState<{ value: T; number: number } | null>(null);
  const count = useRef(0);
  const [timers] = useState(() => new Set<ReturnType<typeof setTimeout>>());
  useEffect(() => () => timers.forEach(clearTimeout), []);
  useEffect(() => {
    if (value === null) return;
    const next = { value, number: ++count.current };
    const timer = setTimeout(() => {
      timers.delete(timer);
      // A shortened delay must not let an older value follow a newer one.
      setShown((last) => (last && last.number > next.number ? last : next));
    }, ms);
    timers.add(timer);
  }, [value]);
  return shown?.value ?? null;
}
