export const WIDTH = 360;
export const HEIGHT = 100;

const HOUR_S = 3600;
/** A node posts every 15 s. A longer silence shows as a gap. */
const GAP_S = 40;

export type Point = readonly [at: number, value: number];

/** Now is at the right edge. */
export function xOf(at: number, now: number): number {
  return Math.round(WIDTH * Math.min(1, 1 - (now - at) / HOUR_S) * 10) / 10;
}

/** SVG paths of a line from zero to `top`, and of the area under it. */
export function pathsOf(points: readonly Point[], now: number, top: number) {
  const runs: Point[][] = [];
  let before = Number.NEGATIVE_INFINITY;
  for (const [at, value] of points) {
    if (at - before > GAP_S) runs.push([]);
    runs[runs.length - 1]?.push([xOf(at, now), Math.round(HEIGHT * (1 - value / top))]);
    before = at;
  }
  return {
    // `h0` draws a lone point as a dot.
    line: runs.map((run) => `M${run.join(" ")}h0`).join(""),
    area: runs.map((run) => `M${run.join(" ")}V${HEIGHT}H${run[0]?.[0]}z`).join(""),
  };
}
