import { signal } from "@preact/signals";
import { router } from "./router";

const PAGES_WITH_KEYS = ["me", "event"];

/** From a device's, an entrant's or a host's link. The visitor has yet to accept it. */
export const offeredKey = signal<string | null>(null);

/** A key moves to the history's state, where no one can see it and a reload keeps it. */
export function takeKeyFromAddress(): void {
  if (PAGES_WITH_KEYS.includes(router.route.peek().page) && location.hash) {
    const key = location.hash.slice(1).match(/^[\w-]{0,128}/)?.[0];
    history.replaceState({ key: key || "?" }, "", location.pathname);
  }
  offeredKey.value = history.state?.key ?? null;
}

export function dropOfferedKey(): void {
  history.replaceState({ ...history.state, key: null }, "");
  offeredKey.value = null;
}
