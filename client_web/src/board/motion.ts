import type { Point } from "./fit";

let reducedMotion: MediaQueryList | undefined;

export function prefersReducedMotion(): boolean {
  reducedMotion ??= matchMedia("(prefers-reduced-motion: reduce)");
  return reducedMotion.matches;
}

/** The style that puts an `.on-cell` on its cell. */
export function cellStyle([x, y]: Point) {
  return { transform: `translate(${100 * x}%,${100 * y}%)` };
}
