// Runs before a tested page's own scripts.

// Timers of a second or more can be held, so that a test need not be quicker than a notice.
// Those of a given length can be skipped, so that it need not wait for one either.
{
  const { setTimeout: set, clearTimeout: clear } = window;
  const long = new Map();
  let holds = 0;
  window.skippedTimers = [];
  const restart = (timer) => {
    clear(timer.running);
    if (!holds) timer.running = set(timer.fire, skippedTimers.includes(timer.ms) ? 0 : timer.ms);
  };
  window.setTimeout = (action, ms = 0, ...rest) => {
    if (ms < 1000) return set(action, ms, ...rest);
    const id = set(() => {});
    long.set(id, { ms, fire: () => long.delete(id) && action(...rest) });
    restart(long.get(id));
    return id;
  };
  window.clearTimeout = (id) => {
    clear(long.get(id)?.running ?? id);
    long.delete(id);
  };
  window.holdTimers = (more) => {
    holds = Math.max(0, holds + more);
    long.forEach(restart);
  };
}

// News from the server can move a control between a press and its release. Playwright checks only
// what the press hits, and would not notice that the click was lost.
addEventListener(
  "pointerdown",
  ({ target, pointerId, isTrusted }) => {
    const control = target.closest("a, button, summary, [type=checkbox]");
    if (isTrusted && !target.closest(".board")) control?.setPointerCapture(pointerId);
  },
  { capture: true },
);
