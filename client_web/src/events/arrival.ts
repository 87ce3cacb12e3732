/** The little that the first page knows of events. The rest is fetched when it is needed. */

import { router } from "../browser/router";
import { session } from "../net/session";
import { memories, remember } from "./memory";

export function startEvents(): void {
  session.listen((message) => {
    if (message.type !== "event_found") return;
    remember({ id: message.event, invite: message.invite });
    const { page } = router.route.peek();
    if (page === "join" || page === "host") router.go(`/event/${message.event}`, "replaceState");
  });
  if (router.route.peek().page !== "stream" && memories().some(({ isDue }) => isDue)) {
    import("./attendance").then(({ attendAgain }) => attendAgain(), console.warn);
  }
}
