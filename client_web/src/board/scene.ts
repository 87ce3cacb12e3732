import { areAdjacent, cellOf, type Tile } from "../model/board";
import type { Cell } from "../protocol";
import type { BoardFrame } from "./animator";
import type { Mistake } from "./controller";
import { between, easeIn, easeOut, keyframe, progress } from "./easing";

/** How a tile looks at one moment. */
export interface Pose {
  readonly tile: Tile;
  /** Between cells while it moves. */
  readonly at: Cell;
  readonly change?: { readonly kind: Change; readonly t: number };
}

type Change = "form" | "freeze" | "thaw";

interface Span {
  start: number;
  ms: number;
}

interface Actor {
  tile: Tile;
  slide?: Span & { from: Cell; ease: (t: number) => number };
  /** A short way along `by`, and back. */
  nudge?: Span & { by: Cell; shares: readonly number[] };
  change?: Span & { kind: Change };
}

const CHANGE_MS = { form: 380, freeze: 300, thaw: 400 };
const SPRING = { ms: 300, shares: [0, 0.55, 0.65, 0.2, -0.08, 0] };
const SHAKE = { ms: 240, shares: [0, -0.1, 0.1, -0.05, 0] };

/** Where each tile is at any moment, from the differences between frames. It has no DOM. */
export class Scene {
  /** When the last motion ends. */
  restsAt = 0;
  private actors = new Map<number, Actor>();
  private frame: BoardFrame | undefined;

  /** Starts each tile towards its place in this frame, from wherever it is now. */
  show(frame: BoardFrame, now: number, isAnimated: boolean): void {
    if (frame === this.frame) return;
    const motion = isAnimated && this.frame ? frame.motion : null;
    const before = this.actors;
    this.frame = frame;
    this.actors = new Map();
    if (!motion) {
      for (const tile of frame.board.tiles) this.actors.set(tile.id, { tile });
      return;
    }
    const ease = motion.kind === "swap" || motion.kind === "shuffle" ? easeOut : easeIn;
    const slide = (from: Cell) => ({ from, ease, ...this.span(now, motion.ms) });
    const change = (kind: Change) => ({ kind, ...this.span(now, CHANGE_MS[kind]) });
    const arrivals = frame.board.tiles.filter(({ id, power }) => !before.has(id) && !power);
    for (const tile of frame.board.tiles) {
      const old = before.get(tile.id);
      const actor: Actor = { ...old, tile };
      if (old) {
        const hasMoved = old.tile.row !== tile.row || old.tile.column !== tile.column;
        if (hasMoved) actor.slide = slide(placeOf(old, now));
        if (!old.tile.iced !== !tile.iced) actor.change = change(tile.iced ? "freeze" : "thaw");
      } else if (tile.power) actor.change = change("form");
      else {
        const drop = arrivals.filter(({ column }) => column === tile.column).length;
        actor.slide = slide([tile.row - drop, tile.column]);
      }
      this.actors.set(tile.id, actor);
    }
  }

  /** An illegal swap springs back. Any other mistake shakes its tiles along `sideways`. */
  showMistake(mistake: Mistake, swaps: boolean, sideways: Cell, now: number): void {
    const [a, b] = mistake.tiles.map((id) => this.actors.get(id));
    const couldSwap = a && b && areAdjacent(a.tile, b.tile) && !a.tile.iced && !b.tile.iced;
    const springs = swaps && couldSwap && !mistake.wasRolledBack;
    for (const [actor, other = actor] of [
      [a, b],
      [b, a],
    ]) {
      if (!actor || !other) continue;
      const { ms, shares } = springs ? SPRING : SHAKE;
      const towards: Cell = [
        other.tile.row - actor.tile.row,
        other.tile.column - actor.tile.column,
      ];
      actor.nudge = { by: springs ? towards : sideways, shares, ...this.span(now, ms) };
    }
  }

  poses(now: number): Pose[] {
    return Array.from(this.actors.values(), (actor) => poseOf(actor, now));
  }

  /** The tile that is drawn over this point, which need not be the middle of a cell. */
  tileAt([row, column]: Cell, now: number): Tile | undefined {
    let [nearest, least]: [Tile | undefined, number] = [undefined, 0.5];
    for (const actor of this.actors.values()) {
      const at = placeOf(actor, now);
      const distance = Math.max(Math.abs(at[0] - row), Math.abs(at[1] - column));
      if (distance <= least) [nearest, least] = [actor.tile, distance];
    }
    return nearest;
  }

  private span(start: number, ms: number): Span {
    this.restsAt = Math.max(this.restsAt, start + ms);
    return { start, ms };
  }
}

function placeOf({ tile, slide }: Actor, now: number): Cell {
  if (!slide || now >= slide.start + slide.ms) return cellOf(tile);
  return between(slide.from, cellOf(tile), slide.ease(progress(now, slide.start, slide.ms)));
}

function poseOf(actor: Actor, now: number): Pose {
  const { tile, nudge, change } = actor;
  let at = placeOf(actor, now);
  if (nudge) {
    const share = keyframe(nudge.shares, progress(now, nudge.start, nudge.ms));
    at = [at[0] + share * nudge.by[0], at[1] + share * nudge.by[1]];
  }
  const t = change ? progress(now, change.start, change.ms) : 1;
  return { tile, at, change: change && t < 1 ? { kind: change.kind, t } : undefined };
}
