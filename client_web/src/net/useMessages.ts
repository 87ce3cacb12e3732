import { useLayoutEffect, useRef } from "preact/hooks";
import { type Listener, session } from "./session";

/** Hears every message while the component is shown. */
export function useMessages(listener: Listener): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => session.listen((...heard) => latest.current(...heard)), []);
}
