import type { Layer, PowerEffect } from "../games/definition";
import type { Cell, Group } from "../protocol";
import type { Cue, Stage } from "./clearEffects";
import { between, easeOut, fadeOut, keyframe } from "./easing";
import { emblemSprite } from "./sprites";
import type { Pen } from "./surface";

const CELL_MS = 22;
const BEAM_MS = 380;
const RAY_MS = 150;
/** More rays than this would hide the board, and slow it. */
const MOST_RAYS = 18;
const BEAM: readonly Pen[] = [
  ["#ffc53d70", 1],
  ["#ffe9a8", 0.45],
  ["#fff", 0.2],
];
/** From the outside in. */
const FIRE = ["#ff6a2b", "#ffc53d", "#fffbe8"];
/** Which part of a cell a beam keeps, and which it runs along: for a row, then for a column. */
const AXES = [
  [0, 1],
  [1, 0],
] as const;

/** How long a power's effect takes to get from its own cell to another. */
export function reachMs({ rays }: PowerEffect, from: Cell, to: Cell): number {
  return rays ? RAY_MS : CELL_MS * Math.hypot(to[0] - from[0], to[1] - from[1]);
}

export function powerCues(
  { cells, power }: Group,
  at: Cell,
  effect: PowerEffect,
  delay: number,
  stage: Stage,
): Cue[] {
  const cues: Cue[] = [];
  const add = (ms: number, draw: Cue["draw"]) => cues.push({ delay, ms, draw });
  const { beams, blast: radius, rays: colours, emblem: layers } = effect;
  if (beams) add(BEAM_MS, (t) => drawBeams(at, beams, t, stage));
  if (colours) {
    const every = Math.ceil(cells.length / MOST_RAYS);
    const ends = cells.filter((_, index) => index % every === 0);
    add(2.6 * RAY_MS, (t) => rays(at, ends, colours, t, stage));
  }
  if (radius) add(380, (t) => blast(at, radius, t, stage));
  if (layers && power) add(540, (t) => emblem(at, power, layers, t, stage));
  return cues;
}

/** Each beam runs from the power to both edges, and then narrows. */
function drawBeams(at: Cell, counts: readonly [number, number], t: number, stage: Stage): void {
  const { surface, isCalm } = stage;
  const size: Cell = [surface.board.rows, surface.board.columns];
  const reach = isCalm ? Math.max(...size) : 0.5 + (BEAM_MS * t) / CELL_MS;
  const thickness = isCalm ? 0.7 : keyframe([0.7, 0.9, 0.7, 0.1], t);
  surface.trace([[0, 0], size], 0.5, fadeOut(t), (context) => {
    for (const [colour, share] of BEAM) {
      const width = share * thickness;
      context.fillStyle = colour;
      for (const [across, along] of AXES) {
        const from = Math.max(-0.5, at[along] - reach);
        const length = Math.min(size[along] - 0.5, at[along] + reach) - from;
        const aside = counts[across] >> 1;
        const last = Math.min(size[across] - 1, at[across] - aside + counts[across] - 1);
        for (let line = Math.max(0, at[across] - aside); line <= last; line++) {
          if (across === 0) context.fillRect(from, line - width / 2, length, width);
          else context.fillRect(line - width / 2, from, width, length);
        }
      }
    }
  });
}

/** A ring of fire that spreads, and thins from the middle. */
function blast(at: Cell, radius: number, t: number, { surface, isCalm }: Stage): void {
  const outer = radius * (isCalm ? 1 : 0.3 + 0.7 * easeOut(easeOut(t)));
  const width = Math.min(outer, 0.9) * (isCalm ? 0.5 : 1 - 0.9 * easeOut(t));
  for (const [index, colour] of FIRE.entries()) {
    const band = width / FIRE.length;
    surface.circle(at, outer - (index + 0.5) * band, [colour, 1.1 * band], fadeOut(t));
  }
}

function rays(at: Cell, ends: Cell[], colours: readonly string[], t: number, stage: Stage): void {
  const { surface, isCalm } = stage;
  const [tail, head] = isCalm ? [0, 1] : [Math.max(0, 2 * t - 1), Math.min(1, 2.6 * t)];
  for (const [index, end] of ends.entries()) {
    const colour = colours[index % colours.length] ?? "#fff";
    const line = [between(at, end, tail), between(at, end, head)];
    surface.line(
      line,
      [
        [colour, 0.13],
        ["#fff", 0.04],
      ],
      fadeOut(t),
    );
    if (head === 1) surface.circle(end, 0.5, [colour, 0.08], fadeOut(t));
  }
}

/** The power's badge grows out of its tile, inside a ring. */
function emblem(at: Cell, power: string, layers: readonly Layer[], t: number, stage: Stage): void {
  const { surface, isCalm } = stage;
  const sprite = emblemSprite(power, layers, Math.round(1.7 * surface.side));
  const grown = isCalm ? 1 : easeOut(Math.min(1, 3 * t));
  surface.circle(at, isCalm ? 1 : 0.5 + easeOut(t), ["#fff", 0.08], 1 - t);
  surface.stamp(sprite, at, { isWhole: true, scale: 0.3 + 0.7 * grown, opacity: fadeOut(t) });
}
