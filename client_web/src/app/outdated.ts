import { effect } from "@preact/signals";
import { reloadOnce, router } from "../browser/router";
import { session } from "../net/session";
import { guest } from "../state/guest";
import { roomSubscription } from "../state/roomSubscription";

const TIME_TO_RELOAD_MS = 5000;

/** Reloads the page after a deploy, but never during a game or just before one. */
export function reloadWhenOutdated(): void {
  const own = document.querySelector<HTMLMetaElement>('meta[name="build"]')?.content;
  effect(() => {
    const served = session.welcome.value?.client_build;
    const store = roomSubscription.store.value;
    const room = store?.replica.value.room;
    const isAtHome = router.route.value.page === "";
    const isIdle =
      room?.phase === "lobby" ||
      room?.phase === "finished" ||
      (room?.countdown_ms ?? 0) >= TIME_TO_RELOAD_MS;
    const hasUnsent =
      roomSubscription.isOpening.value || store?.pending.request.value || guest.newName.value;
    if (served && served !== own && (isAtHome || isIdle) && !hasUnsent) reloadOnce(served);
  });
}
