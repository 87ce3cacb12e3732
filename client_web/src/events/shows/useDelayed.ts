import { useEffect, useRef, useState } from "preact/hooks";

/** The value as it was that long ago, and null until then. */
export function useDelayed<T>(value: T | null, ms: number): T | null {
  const [shown, setShown] = useState<{ value: T; number: number } | null>(null);
  const count = useRef(0);
  useEffect(() => {
    if (value === null) return;
    const next = { value, number: ++count.current };
    // A shortened delay must not let an older value follow a newer one.
    setTimeout(() => setShown((last) => (last && last.number > next.number ? last : next)), ms);
  }, [value]);
  return shown?.value ?? null;
}
