import {
  afterStep,
  areAdjacent,
  type Board,
  cellOf,
  type Tile,
  tileLookup,
  tileWith,
} from "../../model/board";
import type { Predict } from "../../model/prediction";
import type { Group, Match3, Step } from "../../protocol";
import { combination, firedGroups, inReadingOrder, madeTiles, type Swapped } from "./predictPowers";

const POINTS_FROM_THREE = [10, 15, 20, 30, 40, 70, 100];

/** Predicts the swap and the first tiles that it clears. Only the server knows the refills. */
export function predictor({ powers }: Match3): Predict {
  return (before, a, b) => {
    if (a.iced || b.iced) return "iced";
    if (!areAdjacent(a, b)) return "not_adjacent";
    const swap: Step = {
      kind: "swap",
      moved: [
        [a.id, ...cellOf(b)],
        [b.id, ...cellOf(a)],
      ],
    };
    const board = afterStep(before, swap);
    const swapped: Swapped = [tileWith(board, a.id) ?? a, tileWith(board, b.id) ?? b];
    const runs = runsOn(board);
    const makesRun = a.kind !== b.kind && runs.flat().some((tile) => swapped.includes(tile));
    if (!makesRun && !combination(swapped)) return "no_run";
    const clearing: Step = { kind: "cascade", groups: groupsOf(runs) };
    if (powers) {
      const groups = merged(runs);
      clearing.groups?.push(...firedGroups(board, groups.flat(), swapped));
      clearing.made = madeTiles(board, groups, runs, swapped);
    }
    return { steps: [swap, clearing], isComplete: false };
  };
}

export function runsOn(board: Board): Tile[][] {
  const tileOn = tileLookup(board);
  const runFrom = (first: Tile, down: number, across: number): Tile[] => {
    const alike = (distance: number) => {
      const tile = tileOn([first.row + down * distance, first.column + across * distance]);
      return tile?.kind === first.kind ? tile : undefined;
    };
    const run: Tile[] = [];
    if (alike(-1)) return run;
    for (let tile = alike(0); tile; tile = alike(run.length)) run.push(tile);
    return run;
  };
  return board.tiles
    .filter((tile) => tile.power !== "prism")
    .flatMap((tile) => [runFrom(tile, 0, 1), runFrom(tile, 1, 0)])
    .filter((run) => run.length >= 3);
}

export function groupsOf(runs: readonly Tile[][]): Group[] {
  return merged(runs).map((tiles) => ({
    cells: tiles.map(cellOf),
    points: POINTS_FROM_THREE[tiles.length - 3] ?? 150 + 50 * (tiles.length - 10),
  }));
}

/** Runs that share a tile are one group. The groups, and the tiles of each, are in reading order. */
function merged(runs: readonly Tile[][]): Tile[][] {
  let groups: Tile[][] = [];
  for (const run of runs) {
    const crossed = groups.filter((group) => group.some((tile) => run.includes(tile)));
    const tiles = [...new Set([...run, ...crossed.flat()])].sort(inReadingOrder);
    groups = [...groups.filter((group) => !crossed.includes(group)), tiles];
  }
  return groups.sort(([a], [b]) => (a && b ? inReadingOrder(a, b) : 0));
}
