import { useRef } from "preact/hooks";

/** For a callback that outlives its render, and must not see that render's state. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}
