import { useLayoutEffect } from "preact/hooks";
import { router } from "../browser/router";
import type { Request } from "../protocol";
import { visit } from "./visit";

/** Keeps the socket in the room, queue or event that this request enters, until the player goes. */
export function useEntry(request: Request | null, address?: "replaceState"): void {
  useLayoutEffect(() => {
    if (request) visit.enter(request, address);
  }, [JSON.stringify(request), router.arrivals.value]);
}
