import type { Point } from "./fit";

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** The style that puts an `.on-cell` on its cell. */
export function cellStyle([x, y]: Point) {
  return { transform: `translate(${100 * x}%,${100 * y}%)` };
}
