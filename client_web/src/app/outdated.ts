import { effect } from "@preact/signals";
import { reloadOnce } from "../browser/reload";
import { router } from "../browser/router";
import { session } from "../net/session";
import { guest } from "../state/guest";
import { visit } from "../state/visit";

const TIME_TO_RELOAD_MS = 5000;

/** After a deploy, a tab fetches the new page, but never in a game or just before one. */
export function reloadWhenOutdated(): void {
  const own = document.querySelector<HTMLMetaElement>('meta[name="build"]')?.content;
  effect(() => {
    const served = session.welcome.value?.client_build;
    const table = visit.table.value;
    const room = table?.mirror.value.room;
    const isAtHome = router.route.value.page === "";
    const isIdle =
      room?.phase === "lobby" ||
      room?.phase === "finished" ||
      (room?.countdown_ms ?? 0) >= TIME_TO_RELOAD_MS;
    const hasUnsent = visit.isOpening.value || table?.wish.request.value || guest.newName.value;
    if (served && served !== own && (isAtHome || isIdle) && !hasUnsent) reloadOnce(served);
  });
}
