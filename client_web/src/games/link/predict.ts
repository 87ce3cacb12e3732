import { type Board, cellOf, type Tile, tileLookup } from "../../model/board";
import type { Predict } from "../../model/prediction";
import type { Cell, Group, Link, Step } from "../../protocol";

/**
 * Predicts a move's first step. A shuffle follows only when no move is left, and a compass changes
 * no tile, so only a battle's ice can make a later prediction wrong.
 */
export function predictor(rules: Link): Predict {
  return (board, a, b) => {
    if (a.iced || b.iced) return "iced";
    if (a.kind !== b.kind) return "not_alike";
    const path = pathBetween(board, cellOf(a), cellOf(b), rules.around);
    if (!path) return "no_path";
    const groups = groupsOf(board, a, b);
    const cleared = groups.flatMap((group) => group.cells);
    const step: Step = { kind: "link", groups, path, moved: slides(board, cleared, rules.gravity) };
    const thawed = board.tiles.filter(
      (tile) => tile.iced && Math.min(...cleared.map((cell) => distance(tile, cell))) === 1,
    );
    if (thawed.length > 0) step.thawed = thawed.map((tile) => tile.id);
    return { steps: [step], isComplete: !rules.battle };
  };
}

/** The pair, and then each power that fires. What a bomb takes fires in turn. */
function groupsOf(board: Board, a: Tile, b: Tile): Group[] {
  const groups: Group[] = [{ cells: [a, b].map(cellOf), points: 1 }];
  const going = [a, b].sort(byCell);
  for (const tile of going) {
    if (!tile.power) continue;
    const others = board.tiles.filter((other) => !going.includes(other));
    const blasted = tile.power === "bomb" ? nearestPair(others, cellOf(tile)) : [];
    going.push(...blasted);
    const cells = blasted.map(cellOf);
    groups.push({ cells, points: cells.length / 2, power: tile.power, at: cellOf(tile) });
  }
  return groups;
}

/** The tile nearest to a cell, and the equal tile that is nearest to that cell too. */
function nearestPair(tiles: Tile[], cell: Cell): Tile[] {
  tiles.sort((one, other) => distance(one, cell) - distance(other, cell) || byCell(one, other));
  return tiles.filter((tile) => tile.kind === tiles[0]?.kind).slice(0, 2);
}

function distance(tile: Tile, [row, column]: Cell): number {
  return Math.abs(tile.row - row) + Math.abs(tile.column - column);
}

function byCell(a: Tile, b: Tile): number {
  return byReadingOrder(cellOf(a), cellOf(b));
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
