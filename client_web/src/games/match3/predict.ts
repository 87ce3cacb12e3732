import {
  afterStep,
  areAdjacent,
  type Board,
  cellOf,
  type Tile,
  tileLookup,
} from "../../model/board";
import type { Predict } from "../../model/prediction";
import type { Step } from "../../protocol";

const POINTS_FROM_THREE = [10, 15, 20, 30, 40, 70, 100];

/** Predicts the swap and the first groups that it clears. Only the server knows the refills. */
export function predictor(): Predict {
  return (board, a, b) => {
    if (!areAdjacent(a, b)) return "not_adjacent";
    const swap: Step = {
      kind: "swap",
      moved: [
        [a.id, ...cellOf(b)],
        [b.id, ...cellOf(a)],
      ],
    };
    const runs = runsOn(afterStep(board, swap));
    const makesRun = runs.flat().some(({ id }) => id === a.id || id === b.id);
    if (!makesRun || a.kind === b.kind) return "no_run";
    return { steps: [swap, { kind: "cascade", groups: groupsOf(runs) }], isComplete: false };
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
    .flatMap((tile) => [runFrom(tile, 0, 1), runFrom(tile, 1, 0)])
    .filter((run) => run.length >= 3);
}

/** Runs that share a tile are one group. */
export function groupsOf(runs: readonly Tile[][]): NonNullable<Step["groups"]> {
  let groups: Tile[][] = [];
  for (const run of runs) {
    const crossed = groups.filter((group) => group.some((tile) => run.includes(tile)));
    const merged = [...new Set([...run, ...crossed.flat()])];
    groups = [...groups.filter((group) => !crossed.includes(group)), merged];
  }
  return groups.map((tiles) => ({
    cells: tiles.map(cellOf),
    points: POINTS_FROM_THREE[tiles.length - 3] ?? 150 + 50 * (tiles.length - 10),
  }));
}
