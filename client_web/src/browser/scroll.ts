const LOADING_MS = 5000;
const INPUTS = ["wheel", "pointerdown", "keydown"];

/**
 * Returns to where this history entry was left, or to the top while `staysAtTop`. A page grows as
 * its lists load, so that is repeated until the reader takes over. Gives a function that stops it.
 */
export function restoreScroll(staysAtTop: () => boolean): (() => void) | undefined {
  scrollTo(0, 0);
  const top: number = history.state?.scrollY ?? 0;
  if (top === 0) return;
  const growth = new ResizeObserver(() => scrollTo(0, staysAtTop() ? 0 : top));
  const stop = () => {
    growth.disconnect();
    clearTimeout(timer);
    for (const type of INPUTS) removeEventListener(type, stop);
  };
  const timer = setTimeout(stop, LOADING_MS);
  for (const type of INPUTS) addEventListener(type, stop, { passive: true });
  growth.observe(document.body);
  return stop;
}
