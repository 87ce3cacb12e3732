// What powers add to a swap's first step, in the order that docs/fairness.md gives.
import { type Board, cellOf, type Tile } from "../../model/board";
import type { Group, Step } from "../../protocol";

const POINTS_PER_TILE = 5;

/** Whether a power clears the cell that is so many rows and columns away. */
const REACHES: Record<string, (rows: number, columns: number) => boolean> = {
  row: (rows) => rows === 0,
  column: (_, columns) => columns === 0,
  bomb: (rows, columns) => Math.max(rows, columns) <= 1,
  cross: (rows, columns) => Math.min(rows, columns) === 0,
  wide_cross: (rows, columns) => Math.min(rows, columns) <= 1,
  big_bomb: (rows, columns) => Math.max(rows, columns) <= 2,
  board: () => true,
};

/** The two swapped tiles where they landed, the first-named one first. */
export type Swapped = readonly [Tile, Tile];

export const inReadingOrder = (a: Tile, b: Tile) => a.row - b.row || a.column - b.column;

/** What fires when these two are swapped, if anything does. */
export function combination([a, b]: Swapped): string | undefined {
  if (a.power === "prism" || b.power === "prism") return a.power === b.power ? "board" : "prism";
  if (!a.power || !b.power) return undefined;
  return ["cross", "wide_cross", "big_bomb"][[a, b].filter((it) => it.power === "bomb").length];
}

/** A group for each power that the swap or the tiles of its runs set off. */
export function firedGroups(board: Board, inRuns: readonly Tile[], swapped: Swapped): Group[] {
  const tiles = [...board.tiles].sort(inReadingOrder);
  const powers = new Map(tiles.map((tile) => [tile, tile.power]));
  const cleared = new Set(inRuns);
  const groups: Group[] = [];
  const fire = (power: string, at: Tile, isTarget: (tile: Tile) => boolean) => {
    const hit = tiles.filter((tile) => !cleared.has(tile) && isTarget(tile));
    for (const tile of hit) cleared.add(tile);
    const points = POINTS_PER_TILE * hit.length;
    groups.push({ cells: hit.map(cellOf), points, power, at: cellOf(at) });
  };

  const together = combination(swapped);
  const [first, second] = swapped;
  if (together === "prism") {
    const [prism, other] = first.power === "prism" ? swapped : [second, first];
    powers.delete(prism);
    for (const tile of tiles) {
      if (tile.kind === other.kind) powers.set(tile, tile.power ?? other.power);
    }
    fire(together, prism, (tile) => tile === prism || tile.kind === other.kind);
  } else if (together) {
    for (const tile of swapped) powers.delete(tile);
    fire(together, first, targetsOf(together, first, tiles));
  }
  // The set grows as it is read, so powers fire in the order of their clearing.
  for (const tile of cleared) {
    const power = powers.get(tile);
    if (power) fire(power, tile, targetsOf(power, tile, tiles));
  }
  return groups;
}

function targetsOf(power: string, at: Tile, tiles: readonly Tile[]): (tile: Tile) => boolean {
  const reaches = REACHES[power];
  if (reaches) {
    return ({ row, column }) => reaches(Math.abs(row - at.row), Math.abs(column - at.column));
  }
  const kinds = tiles.filter((tile) => tile.power !== "prism").map(({ kind }) => kind);
  const count = (kind: string) => kinds.filter((other) => other === kind).length;
  const [commonest] = [...new Set(kinds)].sort().sort((a, b) => count(b) - count(a));
  return ({ kind }) => kind === commonest;
}

/** The new tile that each group of four or more leaves. */
export function madeTiles(
  board: Board,
  groups: readonly Tile[][],
  runs: readonly Tile[][],
  swapped: Swapped,
): NonNullable<Step["made"]> {
  let id = Math.max(...board.tiles.map((tile) => tile.id));
  return groups.flatMap((group): NonNullable<Step["made"]> => {
    const power = powerLeftBy(runs.filter((run) => run.every((tile) => group.includes(tile))));
    const on = swapped.find((tile) => group.includes(tile)) ?? group.at(-1);
    return power && on ? [[++id, ...cellOf(on), power === "prism" ? "@" : on.kind, power]] : [];
  });
}

function powerLeftBy(runs: readonly Tile[][]): string | undefined {
  if (runs.some((run) => run.length >= 5)) return "prism";
  if (runs.length > 1) return "bomb";
  const [first, , , fourth] = runs[0] ?? [];
  return fourth && (fourth.row === first?.row ? "row" : "column");
}
