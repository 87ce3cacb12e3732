import type { Point } from "./fit";

export function wantsStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** The style that puts a `.spot` on its cell. */
export function spot([x, y]: Point) {
  return { transform: `translate(${100 * x}%,${100 * y}%)` };
}

/** By `translate`, which adds to the `transform` that holds a tile on its cell. */
function nudge(element: Element, id: string, offsets: Point[], ms: number, easing: string): void {
  if (wantsStillness()) return;
  const translate = offsets.map(([x, y]) => `${100 * x}% ${100 * y}%`);
  element.animate({ translate }, { id, duration: ms, easing });
}

const HOME: Point = [0, 0];
export const FALLING = "cubic-bezier(.45,0,.8,.6)";

export function drop(element: Element, cells: number, ms: number): void {
  nudge(element, "drop", [[0, -cells], HOME], ms, FALLING);
}

export function shake(element: Element): void {
  nudge(element, "shake", [HOME, [-0.1, 0], [0.1, 0], [-0.05, 0], HOME], 240, "linear");
}

/** Most of the way to the next cell, and back with a bounce. */
export function spring(element: Element, [x, y]: Point): void {
  const along = (share: number): Point => [share * x, share * y];
  nudge(element, "spring", [0, 0.55, 0.65, 0.2, -0.08, 0].map(along), 300, "linear");
}
