import type { Step } from "../protocol";
import { afterStep, type Board, clearedBy, isOn, type Tile } from "./board";

/** One step of a board's animation: the resulting board, and the tiles that it cleared. */
export interface AnimationStep {
  readonly kind: "swap" | "clear" | "fall" | "shuffle" | "ice" | "thaw" | "hint";
  readonly board: Board;
  readonly clearing?: Clearing;
}

export interface Clearing extends Pick<Step, "path" | "made"> {
  readonly groups: NonNullable<Step["groups"]>;
  readonly tiles: readonly Tile[];
  /** 1 for the first clearing of a move, 2 for the one that it sets off, and so on. */
  readonly chain: number;
}

/** A linked pair clears and falls in one step. Other groups clear first, and then tiles fall. */
export function animationsOf(start: Board, steps: readonly Step[]): AnimationStep[] {
  const animations: AnimationStep[] = [];
  let chain = 0;
  for (const step of steps) {
    const before = animations.at(-1)?.board ?? start;
    const board = afterStep(before, step);
    const { groups, path, made } = step;
    if (!groups?.length) {
      animations.push({ kind: kindOf(step), board });
      continue;
    }
    const cells = clearedBy(step);
    const tiles = before.tiles.filter((tile) => isOn(tile, cells));
    const clearing = { groups, path, made, tiles, chain: ++chain };
    if (path || !(step.moved || step.added)) animations.push({ kind: "clear", board, clearing });
    else {
      const emptied = afterStep(before, { kind: step.kind, groups, made });
      animations.push({ kind: "clear", board: emptied, clearing }, { kind: "fall", board });
    }
  }
  return animations;
}

/** For a step that clears nothing. */
function kindOf({ kind, moved, thawed, shown }: Step): AnimationStep["kind"] {
  if (kind === "shuffle" || kind === "ice") return kind;
  if (moved) return "swap";
  return shown ? "hint" : thawed ? "thaw" : "swap";
}
