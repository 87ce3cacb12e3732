import type { Cell } from "../protocol";
import { type Fit, pointOf } from "./fit";
import type { Sprite } from "./sprites";

interface Stamp {
  scale?: number;
  opacity?: number;
  /** Cells up the screen, whichever way the board is turned. */
  lift?: number;
  /** Moves it as far as it must to stay on the canvas. */
  isWhole?: boolean;
}

/** A board's canvas, with one pixel for each of the device's. Places on it are rows and columns. */
export class Surface {
  /** The side of a tile's sprite. */
  readonly side: number;
  private readonly context: CanvasRenderingContext2D;
  private readonly pitch: number;
  /** The middle of the first cell, from the top and from the left. */
  private readonly origin: number;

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

  clear(): void {
    this.context.clearRect(0, 0, this.canvas.width, this.canvas.height);
  }

  /** Copies a sprite, upright and centred. On whole pixels it is both sharp and quickest. */
  stamp(sprite: Sprite, at: Cell, { scale = 1, opacity = 1, lift = 0, isWhole }: Stamp = {}): void {
    const { context, canvas, origin, pitch } = this;
    const [x, y] = pointOf(at, this.fit);
    const [width, height] = [sprite.width * scale, sprite.height * scale];
    let [left, top] = [origin + x * pitch - width / 2, origin + (y - lift) * pitch - height / 2];
    if (isWhole) {
      left = Math.max(0, Math.min(canvas.width - width, left));
      top = Math.max(0, Math.min(canvas.height - height, top));
    }
    if (opacity < 1) context.globalAlpha = opacity;
    context.drawImage(sprite, Math.round(left), Math.round(top), width, height);
    if (opacity < 1) context.globalAlpha = 1;
  }

  /** Draws in cells: x is the column and y is the row, and whole numbers are the cells' middles. */
  trace(opacity: number, draw: (context: CanvasRenderingContext2D) => void): void {
    const { context, origin, pitch } = this;
    const [straight, crossed] = this.fit.turned ? [0, pitch] : [pitch, 0];
    context.save();
    context.setTransform(straight, crossed, crossed, straight, origin, origin);
    context.globalAlpha = opacity;
    context.lineCap = context.lineJoin = "round";
    draw(context);
    context.restore();
  }

  /** Strokes a line through these cells with each pen in turn, so a wide one gives it a glow. */
  line(cells: readonly Cell[], pens: readonly Pen[], opacity: number): void {
    this.trace(opacity, (context) => {
      context.beginPath();
      for (const [row, column] of cells) context.lineTo(column, row);
      for (const [colour, width] of pens) {
        context.strokeStyle = colour;
        context.lineWidth = width;
        context.stroke();
      }
    });
  }

  circle([row, column]: Cell, radius: number, [colour, width]: Pen, opacity: number): void {
    this.trace(opacity, (context) => {
      context.beginPath();
      context.arc(column, row, radius, 0, 2 * Math.PI);
      context.strokeStyle = colour;
      context.lineWidth = width;
      context.stroke();
    });
  }
}

/** The width is in cells. */
export type Pen = readonly [colour: string, width: number];
