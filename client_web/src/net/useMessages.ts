import { useLayoutEffect } from "preact/hooks";
import { useLatest } from "../browser/useLatest";
import { type Listener, session } from "./session";

/** Hears every message while the component is shown. */
export function useMessages(listener: Listener): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => session.listen((...heard) => latest.current(...heard)), []);
}
