import { useLayoutEffect, useRef } from "preact/hooks";
import type { Request } from "../protocol";
import { router } from "../router";
import { type Listener, session } from "../session";
import { visit } from "../visit";

/** Hears every message while the component is shown. */
export function useMessages(listener: Listener): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => session.listen((...heard) => latest.current(...heard)), []);
}

/** Runs as soon as the socket is open, and again after each reconnect. */
export function useConnected(action: () => void): void {
  const isOpen = session.line.open.value;
  useLayoutEffect(() => {
    if (isOpen) action();
  }, [isOpen]);
}

/** Keeps the socket in the room, queue or event that this request enters, until the player goes. */
export function useEntry(request: Request | null, address?: "replaceState"): void {
  useLayoutEffect(() => {
    if (request) visit.enter(request, address);
  }, [JSON.stringify(request), router.arrivals.value]);
}
