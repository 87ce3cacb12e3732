import { fitBoard, pointOf, type Shape, type Size, sizeOf } from "./fit";

/** Boards of one size in rows and columns. */
export interface Grid {
  columns: number;
  board: Size;
}

interface Arrangement {
  own: Size;
  rivals: Grid;
  /** In a strip, each rival's name and score stand next to their board. */
  rivalsAre: "alongside" | "above" | "strip";
}

/** The height that a seat's panel needs besides its board. */
export interface Captions {
  own: number;
  heading: number;
  footnote: number;
}

/** On a wide screen, tiles grow no further than this if that would shrink the rivals' boards. */
const LARGE_ENOUGH_TILE = 40;
const RIVAL_SHARE = 0.62;
const STRIP_CAPTION_WIDTH = 110;

export function gapIn(space: Size): number {
  return Math.min(space.width, space.height) < 500 ? 4 : 16;
}

/** The grid that shows this many boards largest, each under a caption of this height. */
export function gridOf(count: number, shape: Shape, space: Size, caption = 0, gap = 0): Grid {
  const grids = Array.from({ length: Math.max(1, count) }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(Math.max(1, count) / (index + 1))];
    const width = (space.width + gap) / columns - gap;
    const height = (space.height + gap) / rows - gap - caption;
    const fit = fitBoard(shape, { width, height });
    return { columns, tile: fit.tile, board: sizeOf(shape, fit) };
  });
  return grids.reduce((best, grid) => (grid.tile > best.tile ? grid : best));
}

/** Sizes the player's own board first, and puts the rivals where they shrink it least. */
export function arrange(
  shape: Shape,
  rivals: number,
  space: Size,
  caption: Captions,
  rivalShare = RIVAL_SHARE,
): Arrangement {
  const gap = gapIn(space);
  const isStrip = rivals <= 2;
  const stacked = caption.heading + caption.footnote;
  const ownWithout = (width: number, height: number) =>
    fitBoard(shape, { width: space.width - width, height: space.height - caption.own - height });
  const beside = ownWithout(rivals && gap + Math.max(80, 0.24 * space.width), 0);
  const overhead = isStrip ? 0.13 * space.height : stacked + 0.1 * space.height;
  const above = ownWithout(0, rivals && gap + overhead);
  const gain = Math.min(beside.tile, LARGE_ENOUGH_TILE) - Math.min(above.tile, LARGE_ENOUGH_TILE);
  const isWide = space.width > space.height;
  const isBeside = isWide ? gain >= 0 : beside.tile > above.tile;
  const fit = isBeside ? beside : above;
  const own = sizeOf(shape, fit);
  // A rival's board has the same orientation as the player's.
  const [columns, rows] = pointOf([shape.rows, shape.columns], fit);
  const rivalShape = { ...shape, rows, columns, turnable: false };

  const height = isBeside
    ? own.height + caption.heading
    : space.height - own.height - caption.own - gap;
  const width = isBeside ? space.width - own.width - gap : space.width;
  const rivalsAre = isBeside ? "alongside" : isStrip ? "strip" : "above";
  const grid =
    rivalsAre === "strip"
      ? gridOf(1, rivalShape, {
          width: width / Math.max(1, rivals) - STRIP_CAPTION_WIDTH - gap,
          height,
        })
      : gridOf(rivals, rivalShape, { width, height }, stacked, gap);
  const most = { width: rivalShare * own.width, height: rivalShare * own.height };
  const board =
    grid.board.width > most.width ? sizeOf(rivalShape, fitBoard(rivalShape, most)) : grid.board;
  return { own, rivals: { columns: grid.columns, board }, rivalsAre };
}
