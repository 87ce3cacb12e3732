import type { GameDefinition } from "../games/definition";
import type { Clearing } from "../model/animation";
import { cellOf, isOn, type Tile } from "../model/board";
import type { Cell, Group } from "../protocol";
import { between, easeIn, easeOut, fadeOut, keyframe } from "./easing";
import { powerCues, reachMs } from "./powerEffects";
import { textSprite, tileSprite } from "./sprites";
import type { Pen, Surface } from "./surface";

/** One part of an effect. It is drawn for `ms` after `delay`, with `t` going from 0 to 1. */
export interface Cue {
  delay: number;
  ms: number;
  draw(t: number): void;
}

export interface Stage {
  surface: Surface;
  definition: GameDefinition;
  /** With reduced motion, every part stands still and only fades. */
  isCalm: boolean;
}

const PATH: readonly Pen[] = [
  ["#ffc53d44", 0.34],
  ["#ffc53d", 0.14],
  ["#fffbe8", 0.05],
];
/** However long a chain of powers is, its tiles have gone when the others fall. */
const LONGEST_DELAY_MS = 200;
const SMALLEST_POINTS = 11;
/** The ways that the pieces of broken ice fly. */
const SHARDS = [0.5, 1.7, 2.9, 4.1, 5.4];

/** What is drawn for one clearing, from the bottom up: path, tiles, powers and points. */
export function cuesOf(clearing: Clearing, stage: Stage): Cue[] {
  const { groups, path, tiles, made } = clearing;
  const { surface, definition } = stage;
  const delays = new Map<string, number>();
  const [vanishing, powers, points]: [Cue[], Cue[], Cue[]] = [[], [], []];
  for (const group of groups) {
    const { cells, power, at } = group;
    const effect = definition.look.effects[power ?? ""];
    // A power fires when whatever clears it gets there.
    const fired = delays.get(String(at)) ?? 0;
    if (effect && at) powers.push(...powerCues(group, at, effect, fired, stage));
    const formed = made?.map(([, row, column]): Cell => [row, column]).find(isAmong(cells));
    for (const tile of tiles.filter((each) => isOn(each, cells))) {
      const reach = effect && at ? reachMs(effect, at, cellOf(tile)) : 0;
      const delay = Math.min(fired + reach, LONGEST_DELAY_MS);
      delays.set(String(cellOf(tile)), delay);
      vanishing.push(...vanish(tile, delay, power ? undefined : formed, stage));
    }
    if (group.points > 0) points.push(score(group, path, !!formed, stage));
  }
  const joined = path && {
    delay: 0,
    ms: 420,
    draw: (t: number) => surface.line(path, PATH, fadeOut(t)),
  };
  return [...(joined ? [joined] : []), ...vanishing, ...powers, ...points];
}

const isAmong = (cells: readonly Cell[]) => (cell: Cell) =>
  cells.some(([row, column]) => row === cell[0] && column === cell[1]);

/** A tile waits until it is reached. Then it pops, or slides into the power that it helps to make. */
function vanish(tile: Tile, delay: number, into: Cell | undefined, stage: Stage): Cue[] {
  const { surface, definition, isCalm } = stage;
  const { look } = definition;
  const at = cellOf(tile);
  const waiting = tileSprite(definition, tile, surface.side);
  // Only a tile with a face of its own lights up.
  const face = look.faces.plain ? "lit" : "plain";
  const sprite = tileSprite(definition, { ...tile, iced: undefined }, surface.side, face);
  const draw = (t: number) => {
    if (isCalm) surface.stamp(sprite, at, { opacity: fadeOut(t) });
    else if (into) surface.stamp(sprite, between(at, into, easeIn(t)), { opacity: fadeOut(t) });
    else {
      const scale = keyframe([1, 1.22, 0.7, 0.2], easeIn(t));
      surface.stamp(sprite, at, { scale, opacity: fadeOut(easeIn(t)) });
    }
  };
  return [
    { delay: 0, ms: delay, draw: () => surface.stamp(waiting, at) },
    { delay, ms: look.vanishMs, draw },
    ...(tile.iced ? [{ delay, ms: 380, draw: (t: number) => shatter(at, t, stage) }] : []),
  ];
}

function shatter([row, column]: Cell, t: number, { surface, isCalm }: Stage): void {
  const [flown, size] = isCalm ? [0.12, 0.4] : [0.04 + 0.6 * easeOut(t), 0.46 - 0.26 * t];
  surface.trace([[row, column]], flown + size, fadeOut(t), (context) => {
    context.fillStyle = "#d6f1ffe0";
    for (const angle of SHARDS) {
      const [x, y] = [column + flown * Math.cos(angle), row + flown * Math.sin(angle)];
      context.beginPath();
      context.moveTo(x, y);
      for (const side of [angle - 0.45, angle + 0.35])
        context.lineTo(x + size * Math.cos(side), y + size * Math.sin(side));
      context.fill();
    }
  });
}

function score(
  { cells, points, power }: Group,
  path: Cell[] | undefined,
  formsPower: boolean,
  stage: Stage,
): Cue {
  const { surface, definition, isCalm } = stage;
  const isMany = cells.length > 3;
  const wanted = surface.side * definition.look.pointsSize * (isMany ? 1.3 : 1);
  const size = Math.round(Math.max(wanted, SMALLEST_POINTS * surface.density));
  const mean = (axis: 0 | 1) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length;
  // The cells of a linked pair, or of a power, may be far apart.
  const own = power ? cells[cells.length >> 1] : path?.at(-1);
  const at = own ?? [mean(0), mean(1)];
  const clearance = formsPower ? 0.8 : 0;
  const draw = (t: number) => {
    const sprite = textSprite(`+${points}`, isMany ? "#ffdd4a" : "#fff", size);
    surface.stamp(sprite, at, {
      isWhole: true,
      opacity: fadeOut(t),
      lift: clearance + (isCalm ? 0 : 0.7 * easeIn(t)),
    });
  };
  return { delay: power ? LONGEST_DELAY_MS : 40, ms: power ? 540 : 660, draw };
}
