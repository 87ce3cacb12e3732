/** The little that the first page knows of events. The rest is fetched when it is needed. */

import { signal } from "@preact/signals";
import { router } from "../browser/router";
import { session } from "../net/session";
import { memories, remember } from "./memory";

/** From a personal or a host's link. The visitor has yet to accept it. */
export const offeredKey = signal<string | null>(null);

export function dropOfferedKey(): void {
  history.replaceState({ ...history.state, eventKey: null }, "");
  offeredKey.value = null;
}

export function startEvents(): void {
  router.arrivals.subscribe(takeKeyFromAddress);
  session.listen((message) => {
    if (message.type !== "event_found") return;
    remember({ id: message.event, invite: message.invite });
    const { page } = router.route.peek();
    if (page === "join" || page === "host") router.go(`/event/${message.event}`, "replaceState");
  });
  if (router.route.peek().page !== "stream" && memories().some(({ isDue }) => isDue)) {
    import("./model/attendance").then(({ attendAgain }) => attendAgain(), console.warn);
  }
}

/** It moves to the history's state, where no one can see it and a reload keeps it. */
function takeKeyFromAddress(): void {
  if (router.route.peek().page === "event" && location.hash) {
    const key = location.hash.slice(1).match(/^[\w-]{0,128}/)?.[0];
    history.replaceState({ eventKey: key || "?" }, "", location.pathname);
  }
  offeredKey.value = history.state?.eventKey ?? null;
}
