import { effect } from "@preact/signals";
import { guest } from "./guest";
import { router } from "./router";
import { session } from "./session";
import { visit } from "./visit";

const TIME_TO_RELOAD_MS = 5000;

/** After a deploy, a tab fetches the new page, but never in a game or just before one. */
export function reloadWhenOutdated(): void {
  const own = document.querySelector<HTMLMetaElement>('meta[name="build"]')?.content;
  effect(() => {
    const served = session.welcome.value?.client_build;
    const room = visit.table.value?.mirror.value.room;
    const isAtHome = router.route.value.page === "";
    const isIdle =
      room?.phase === "lobby" ||
      room?.phase === "finished" ||
      (room?.countdown_ms ?? 0) >= TIME_TO_RELOAD_MS;
    const hasUnsent = visit.isOpening.value || visit.wish.request.value || guest.newName.value;
    if (served && served !== own && (isAtHome || isIdle) && !hasUnsent) reloadOnce(served);
  });
}

/** While old and new nodes both serve, a reload may bring the old page again. Try only once. */
export function reloadOnce(cause: string): void {
  const tried: string[] = history.state?.reloadedFor ?? [];
  if (tried.includes(cause)) return;
  history.replaceState({ ...history.state, reloadedFor: [...tried, cause] }, "");
  location.reload();
}
