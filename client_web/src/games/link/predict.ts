import { type Board, cellOf, tileLookup } from "../../model/board";
import type { Predict } from "../../model/prediction";
import type { Cell, Link, Step } from "../../protocol";

/** Predicts all but a shuffle. That happens only when no move is left, so none is mispredicted. */
export function predictor(rules: Link): Predict {
  return (board, a, b) => {
    if (a.kind !== b.kind) return "not_alike";
    const path = pathBetween(board, cellOf(a), cellOf(b), rules.around);
    if (!path) return "no_path";
    const cells = [a, b].map(cellOf);
    const moved = slides(board, cells, rules.gravity);
    return {
      steps: [{ kind: "link", groups: [{ cells, points: 1 }], path, moved }],
      isComplete: true,
    };
  };
}

/** The corners of the path with the fewest segments, then the shortest, then the first. */
function pathBetween(board: Board, a: Cell, b: Cell, around: boolean): Cell[] | undefined {
  if (byReadingOrder(a, b) > 0) return pathBetween(board, b, a, around)?.reverse();
  const tileOn = tileLookup(board);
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

type Slides = NonNullable<Step["moved"]>;

/** Where tiles slide to once those on these cells have gone. */
function slides(board: Board, emptied: readonly Cell[], gravity: string): Slides {
  const tileOn = tileLookup(board);
  const gone = emptied.map(tileOn);
  const lanes = new Map(
    emptied.map((cell) => laneOf(board, cell, gravity)).map((lane) => [String(lane[0]), lane]),
  );
  return [...lanes.values()].flatMap((lane) => {
    const standing = lane.map(tileOn).filter((tile) => tile && !gone.includes(tile));
    return lane.flatMap((cell, level): Slides => {
      const tile = standing[level];
      return tile && tile !== tileOn(cell) ? [[tile.id, ...cell]] : [];
    });
  });
}

/** The cells along which a tile on this cell slides, starting from the edge that it slides to. */
function laneOf(board: Board, [row, column]: Cell, gravity: string): Cell[] {
  if (gravity === "none") return [];
  const sideways = /^(left|right|horizontal)/.test(gravity);
  const length = sideways ? board.columns : board.rows;
  const line = Array.from({ length }, (_, at): Cell => (sideways ? [row, at] : [at, column]));
  if (gravity === "up" || gravity === "left") return line;
  if (gravity === "down" || gravity === "right") return line.reverse();
  const middle = Math.floor(length / 2);
  const inFirstHalf = (sideways ? column : row) < middle;
  const half = inFirstHalf ? line.slice(0, middle) : line.slice(middle);
  return inFirstHalf === gravity.endsWith("-in") ? half.reverse() : half;
}
