import { type Board, finder } from "../../model/board";
import type { Cell, Step } from "../../protocol";

type Slides = NonNullable<Step["moved"]>;

/** Where tiles slide to once those on these cells have gone. */
export function slides(board: Board, emptied: readonly Cell[], gravity: string): Slides {
  const tileOn = finder(board);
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

/** The cells along which a tile on this cell slides, floor first. */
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
