import type { Step } from "../protocol";
import { afterStep, type Board, clearedBy, isOn, type Tile } from "./board";

/** One moment of animation: the board that it leads to, and what there is to celebrate. */
export interface Beat {
  readonly kind: "swap" | "clear" | "fall" | "shuffle";
  readonly board: Board;
  readonly clearing?: Clearing;
}

export interface Clearing extends Pick<Step, "path"> {
  readonly groups: NonNullable<Step["groups"]>;
  readonly tiles: readonly Tile[];
  /** 1 for the first clearing of a move, 2 for the one that it sets off, and so on. */
  readonly chain: number;
}

/** A pair that a path joins goes at once, with its fall. Other groups go first, then tiles fall. */
export function beatsOf(start: Board, steps: readonly Step[]): Beat[] {
  const beats: Beat[] = [];
  let chain = 0;
  for (const step of steps) {
    const before = beats[beats.length - 1]?.board ?? start;
    const board = afterStep(before, step);
    const { groups, path } = step;
    if (!groups?.length) {
      beats.push({ kind: step.kind === "shuffle" ? "shuffle" : "swap", board });
      continue;
    }
    const cells = clearedBy(step);
    const tiles = before.tiles.filter((tile) => isOn(tile, cells));
    const clearing = { groups, path, tiles, chain: ++chain };
    if (path || !(step.moved || step.added)) beats.push({ kind: "clear", board, clearing });
    else {
      const emptied = afterStep(before, { kind: step.kind, groups });
      beats.push({ kind: "clear", board: emptied, clearing }, { kind: "fall", board });
    }
  }
  return beats;
}
