import type { Cell } from "../protocol";

export interface Size {
  width: number;
  height: number;
}

export interface Fit {
  tile: number;
  /** Rows are shown as columns, so that a wide board fills an upright screen. */
  turned: boolean;
}

export interface Shape {
  rows: number;
  columns: number;
  turnable: boolean;
  /** Cells of space on each side, for paths that leave the board. */
  margin: number;
}

/** A position in cells from the left and from the top, as shown on screen. */
export type Point = [x: number, y: number];

const LARGEST_TILE = 84;
const SMALLEST_COMFORTABLE_TILE = 28;
/** Tiles smaller than this are shown as dots of colour. */
export const SMALLEST_DRAWN_TILE = 11;
const PAGE_CHROME: Size = { width: 8, height: 130 };

/** The width of a board's border, on each side. */
export function rimOf(tile: number): number {
  return tile < SMALLEST_DRAWN_TILE ? 2 : 5;
}

export function fitBoard({ rows, columns, turnable, margin }: Shape, space: Size): Fit {
  const tileWithin = (rim: number, across: number, down: number) =>
    Math.min(
      (space.width - 2 * rim) / (across + 2 * margin),
      (space.height - 2 * rim) / (down + 2 * margin),
      LARGEST_TILE,
    );
  const tileFor = (across: number, down: number) => {
    const drawn = Math.floor(tileWithin(rimOf(SMALLEST_DRAWN_TILE), across, down));
    if (drawn >= SMALLEST_DRAWN_TILE) return drawn;
    const dot = Math.floor(4 * tileWithin(rimOf(0), across, down)) / 4;
    return Math.max(1, Math.min(dot, SMALLEST_DRAWN_TILE - 1));
  };
  const turned = turnable && columns > rows && tileFor(rows, columns) > tileFor(columns, rows);
  return { tile: turned ? tileFor(rows, columns) : tileFor(columns, rows), turned };
}

export function pointOf([row, column]: Cell, { turned }: Pick<Fit, "turned">): Point {
  return turned ? [row, column] : [column, row];
}

export function cellAt([x, y]: Point, { turned }: Pick<Fit, "turned">): Cell {
  return turned ? [x, y] : [y, x];
}

/** The size of a fitted board, including its border. */
export function sizeOf(shape: Shape, fit: Fit): Size {
  const [across, down] = pointOf([shape.rows, shape.columns], fit);
  const length = (cells: number) =>
    Math.ceil((cells + 2 * shape.margin) * fit.tile + 2 * rimOf(fit.tile));
  return { width: length(across), height: length(down) };
}

/** Estimates how a player's own board will fit a screen. */
export function fitScreen(shape: Shape, screen: Size): Fit {
  const width = screen.width - PAGE_CHROME.width;
  const height = screen.height - PAGE_CHROME.height;
  return fitBoard(shape, { width, height });
}

export function isCramped(shape: Shape, screen: Size): boolean {
  return fitScreen(shape, screen).tile < SMALLEST_COMFORTABLE_TILE;
}

/** The style that puts an `.on-cell` on its cell. */
export function cellStyle([x, y]: Point) {
  return { transform: `translate(${100 * x}%,${100 * y}%)` };
}
