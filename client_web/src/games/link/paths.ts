import { type Board, finder } from "../../model/board";
import type { Cell } from "../../protocol";

/** The corners of the path with the fewest segments, then the shortest, then the first. */
export function pathBetween(board: Board, a: Cell, b: Cell, around: boolean): Cell[] | undefined {
  if (byReadingOrder(a, b) > 0) return pathBetween(board, b, a, around)?.reverse();
  const tileOn = finder(board);
  const ends = [undefined, tileOn(a), tileOn(b)];
  const lines = (count: number) =>
    Array.from({ length: around ? count + 2 : count }, (_, line) => (around ? line - 1 : line));
  const candidates = [
    ...lines(board.rows).map((row): Cell[] => [a, [row, a[1]], [row, b[1]], b]),
    ...lines(board.columns).map((column): Cell[] => [a, [a[0], column], [b[0], column], b]),
  ];
  return candidates
    .filter((corners) => corners.every((cell) => ends.includes(tileOn(cell))))
    .map((corners) => corners.filter((cell, at) => String(cell) !== String(corners[at - 1])))
    .map((corners) => ({ corners, crossed: cellsAlong(corners).slice(0, -1) }))
    .filter(({ crossed }) => !crossed.some(tileOn))
    .sort(
      (one, other) =>
        one.corners.length - other.corners.length ||
        one.crossed.length - other.crossed.length ||
        byReadingOrder(one.corners[1] ?? b, other.corners[1] ?? b),
    )[0]?.corners;
}

function byReadingOrder(a: Cell, b: Cell): number {
  return a[0] - b[0] || a[1] - b[1];
}

/** Every cell of a path after its first. */
function cellsAlong(corners: Cell[]): Cell[] {
  return corners.flatMap(([row, column], at) => {
    const [toRow, toColumn] = corners[at + 1] ?? [row, column];
    const [down, across] = [Math.sign(toRow - row), Math.sign(toColumn - column)];
    const length = Math.abs(toRow - row) + Math.abs(toColumn - column);
    return Array.from(
      { length },
      (_, n): Cell => [row + down * (n + 1), column + across * (n + 1)],
    );
  });
}
