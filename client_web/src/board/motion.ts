import type { Point } from "./fit";

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** The style that puts a `.spot` on its cell. */
export function cellStyle([x, y]: Point) {
  return { transform: `translate(${100 * x}%,${100 * y}%)` };
}

/** Animates `translate`, which adds to the `transform` that positions a tile on its cell. */
function animateOffset(
  element: Element,
  id: string,
  offsets: Point[],
  ms: number,
  easing: string,
): void {
  if (prefersReducedMotion()) return;
  const translate = offsets.map(([x, y]) => `${100 * x}% ${100 * y}%`);
  element.animate({ translate }, { id, duration: ms, easing });
}

const NO_OFFSET: Point = [0, 0];
export const FALLING = "cubic-bezier(.45,0,.8,.6)";

export function drop(element: Element, cells: number, ms: number): void {
  animateOffset(element, "drop", [[0, -cells], NO_OFFSET], ms, FALLING);
}

export function shake(element: Element): void {
  animateOffset(
    element,
    "shake",
    [NO_OFFSET, [-0.1, 0], [0.1, 0], [-0.05, 0], NO_OFFSET],
    240,
    "linear",
  );
}

/** Moves a tile most of the way to the next cell, and bounces it back. */
export function spring(element: Element, [x, y]: Point): void {
  const along = (share: number): Point => [share * x, share * y];
  animateOffset(element, "spring", [0, 0.55, 0.65, 0.2, -0.08, 0].map(along), 300, "linear");
}
