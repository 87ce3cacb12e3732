import type { Cell } from "../protocol";

/** How far through a span of time `now` is, from 0 to 1. */
export function progress(now: number, start: number, ms: number): number {
  return Math.max(0, Math.min(1, (now - start) / ms));
}

export const easeIn = (t: number) => t * t;
export const easeOut = (t: number) => t * (2 - t);

/** The value at `t`, on straight lines between evenly spaced keyframes. */
export function keyframe(values: readonly number[], t: number): number {
  const at = t * (values.length - 1);
  const from = values[Math.floor(at)] ?? 0;
  return from + ((values[Math.ceil(at)] ?? 0) - from) * (at % 1);
}

/** The opacity of something that stays for a while and then fades. */
export const fadeOut = (t: number) => Math.min(1, 2.5 * (1 - t));

export function between(from: Cell, to: Cell, t: number): Cell {
  return [from[0] + (to[0] - from[0]) * t, from[1] + (to[1] - from[1]) * t];
}
