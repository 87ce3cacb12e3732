import type { Cell } from "../protocol";
import { type Fit, pointOf } from "./fit";
import type { Sprite } from "./sprites";

/** The width is in cells. */
export type Pen = readonly [colour: string, width: number];

interface Stamp {
  scale?: number;
  opacity?: number;
  /** Cells up the screen, whichever way the board is turned. */
  lift?: number;
  /** Moves it as far as it must to stay on the canvas. */
  isWhole?: boolean;
}

/** In the canvas's pixels. */
interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

type Tracer = (context: CanvasRenderingContext2D) => void;

/** One thing that a frame shows. */
interface Item extends Area {
  source: Sprite | Tracer;
  opacity: number;
}

/**
 * A board's canvas, with one pixel for each of the device's. Places on it are rows and columns.
 * A frame is listed first, and `present` then paints only the area that differs from the last.
 */
export class Surface {
  /** The side of a tile's sprite. */
  readonly side: number;
  private readonly context: CanvasRenderingContext2D;
  private readonly pitch: number;
  /** The middle of the first cell, from the top and from the left. */
  private readonly origin: number;
  private items: Item[] = [];
  private presented: Item[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    readonly board: { rows: number; columns: number },
    private readonly fit: Fit,
    edge: number,
    readonly density: number,
  ) {
    this.pitch = fit.tile * density;
    this.side = Math.max(1, Math.round(this.pitch));
    this.origin = edge * density + this.pitch / 2;
    const pixels = (cells: number) => Math.floor((cells * fit.tile + 2 * edge) * density);
    [canvas.width, canvas.height] = pointOf([pixels(board.rows), pixels(board.columns)], fit);
    // Sized from its pixels, so that the browser never has to stretch it.
    canvas.style.width = `${canvas.width / density}px`;
    canvas.style.height = `${canvas.height / density}px`;
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  /** Copies a sprite, upright and centred. On whole pixels it is both sharp and quickest. */
  stamp(source: Sprite, at: Cell, { scale = 1, opacity = 1, lift = 0, isWhole }: Stamp = {}): void {
    const { canvas, origin, pitch } = this;
    const [x, y] = pointOf(at, this.fit);
    const width = Math.round(source.width * scale);
    const height = Math.round(source.height * scale);
    let left = Math.round(origin + x * pitch - width / 2);
    let top = Math.round(origin + (y - lift) * pitch - height / 2);
    if (isWhole) {
      left = Math.max(0, Math.min(canvas.width - width, left));
      top = Math.max(0, Math.min(canvas.height - height, top));
    }
    this.items.push({ source, opacity, left, top, right: left + width, bottom: top + height });
  }

  /**
   * Draws in cells: x is the column and y is the row, and whole numbers are the cells' middles.
   * Nothing may be further than `reach` outside the rectangle that holds `cells`.
   */
  trace(cells: readonly Cell[], reach: number, opacity: number, source: Tracer): void {
    const points = cells.map((cell) => pointOf(cell, this.fit));
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const pixel = (at: number) => Math.round(this.origin + at * this.pitch);
    const [left, top] = [pixel(Math.min(...xs) - reach) - 2, pixel(Math.min(...ys) - reach) - 2];
    const right = pixel(Math.max(...xs) + reach) + 2;
    const bottom = pixel(Math.max(...ys) + reach) + 2;
    this.items.push({ source, opacity, left, top, right, bottom });
  }

  /** Strokes a line through these cells with each pen in turn. The widest pen comes first. */
  line(cells: readonly Cell[], pens: readonly Pen[], opacity: number): void {
    this.trace(cells, pens[0]?.[1] ?? 0, opacity, (context) => {
      context.beginPath();
      for (const [row, column] of cells) context.lineTo(column, row);
      for (const pen of pens) stroke(context, pen);
    });
  }

  circle(at: Cell, radius: number, pen: Pen, opacity: number): void {
    this.trace([at], radius + pen[1], opacity, (context) => {
      context.beginPath();
      context.arc(at[1], at[0], radius, 0, 2 * Math.PI);
      stroke(context, pen);
    });
  }

  present(): void {
    const { context, items } = this;
    const { left, top, right, bottom } = changedArea(this.presented, items);
    [this.presented, this.items] = [items, []];
    if (left >= right) return;
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    context.clearRect(left, top, right - left, bottom - top);
    context.lineCap = context.lineJoin = "round";
    for (const item of items) {
      if (item.left < right && item.right > left && item.top < bottom && item.bottom > top)
        this.paint(item);
    }
    context.restore();
  }

  /** For when the browser has blanked the canvas. */
  forget(): void {
    this.presented = [];
  }

  private paint({ source, opacity, left, top, right, bottom }: Item): void {
    const { context, origin, pitch } = this;
    context.globalAlpha = opacity;
    if (typeof source !== "function") {
      context.drawImage(source, left, top, right - left, bottom - top);
      return;
    }
    const [straight, crossed] = this.fit.turned ? [0, pitch] : [pitch, 0];
    context.setTransform(straight, crossed, crossed, straight, origin, origin);
    source(context);
    context.resetTransform();
  }
}

function stroke(context: CanvasRenderingContext2D, [colour, width]: Pen): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

/** The rectangle around every item that is not the same, at the same place in both lists. */
function changedArea(before: readonly Item[], after: readonly Item[]): Area {
  const area = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let index = 0; index < Math.max(before.length, after.length); index++) {
    const a = before[index];
    const b = after[index];
    if (a && b && areSame(a, b)) continue;
    for (const item of [a, b]) {
      if (!item) continue;
      area.left = Math.min(area.left, item.left);
      area.top = Math.min(area.top, item.top);
      area.right = Math.max(area.right, item.right);
      area.bottom = Math.max(area.bottom, item.bottom);
    }
  }
  return area;
}

function areSame(a: Item, b: Item): boolean {
  const isInPlace = a.left === b.left && a.top === b.top && a.right === b.right;
  return isInPlace && a.source === b.source && a.opacity === b.opacity;
}
