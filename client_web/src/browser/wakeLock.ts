import { useEffect } from "preact/hooks";

/**
 * Keeps the screen on, because a phone that locks loses its socket, and its player counts as away.
 * Returns a function that ends this. Browsers offer it only on HTTPS and localhost.
 */
export function keepScreenOn(): () => void {
  let lock: Promise<WakeLockSentinel | null> | undefined;
  // The browser releases a lock whenever its page is hidden, and may refuse one to save power.
  const request = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => null);
  };
  request();
  document.addEventListener("visibilitychange", request);
  return () => {
    document.removeEventListener("visibilitychange", request);
    void lock?.then((held) => held?.release());
  };
}

export function useScreenOn(isWanted: boolean): void {
  useEffect(() => (isWanted ? keepScreenOn() : undefined), [isWanted]);
}
