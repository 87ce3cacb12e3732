import { options } from "preact";

/** A tab that is hidden just after the touch gets no frame. */
const LONGEST_WAIT_MS = 200;

let waiting: (() => void)[] | null = null;

/**
 * Holds back the page's renders and sounds until the next frame is on screen. That frame then has
 * only a canvas to paint, so a touch shows sooner on a slow phone.
 */
export function paintFirst(): void {
  if (waiting) return;
  const tasks: (() => void)[] = [];
  waiting = tasks;
  const release = () => {
    if (waiting !== tasks) return;
    waiting = null;
    for (const task of tasks) task();
  };
  // A timer that is set in a frame runs after that frame's paint.
  requestAnimationFrame(() => setTimeout(release));
  setTimeout(release, LONGEST_WAIT_MS);
}

/** Runs the task at once, unless `paintFirst` is waiting for its frame. */
export function afterPaint(task: () => void): void {
  if (waiting) waiting.push(task);
  else task();
}

options.debounceRendering = (render) => afterPaint(() => void Promise.resolve().then(render));
