import { signal } from "@preact/signals";
import { router } from "./router";

const PAGES_WITH_KEYS = ["me", "event", "club"];

/** The key from a device's, an entrant's or a host's link, until the visitor accepts it. */
export const offeredKey = signal<string | null>(null);

/** Moves a key from the address to the history state, where it is hidden and survives a reload. */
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
