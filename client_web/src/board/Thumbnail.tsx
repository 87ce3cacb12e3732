import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameDefinition } from "../games/definition";
import { type Board, cellOf } from "../model/board";
import type { BoardAnimator } from "./animator";
import { type Fit, pointOf, SMALLEST_DRAWN_TILE } from "./fit";
import { artOf } from "./Tiles";

/** Draws a small board on a canvas. Seven boards of DOM elements would slow the player's own. */
export function Thumbnail({
  animator,
  definition,
  fit,
}: {
  animator: BoardAnimator;
  definition: GameDefinition;
  fit: Fit;
}) {
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () =>
      animator.frame.subscribe(
        ({ board }) => ref.current && draw(ref.current, board, definition, fit),
      ),
    [animator, definition, fit.tile, fit.turned],
  );
  return <canvas class="cells" ref={ref} />;
}

function draw(canvas: HTMLCanvasElement, board: Board, definition: GameDefinition, fit: Fit): void {
  const side = Math.ceil(fit.tile * devicePixelRatio);
  const [width, height] = pointOf([board.rows * side, board.columns * side], fit);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context?.clearRect(0, 0, width, height);
  for (const tile of board.tiles) {
    const [x, y] = pointOf(cellOf(tile), fit);
    const sprite = spriteOf(definition, tile.kind, side, fit.tile < SMALLEST_DRAWN_TILE);
    context?.drawImage(sprite, x * side, y * side);
  }
}

const TILE_BACKGROUND =
  "M6 1.5h18q4.5 0 4.5 4.5v18q0 4.5-4.5 4.5H6q-4.5 0-4.5-4.5V6q0-4.5 4.5-4.5Z";
const MOST_SPRITES = 200;
const sprites = new Map<string, HTMLCanvasElement>();

function spriteOf(
  definition: GameDefinition,
  kind: string,
  side: number,
  isDot: boolean,
): HTMLCanvasElement {
  const key = [definition.className, kind, side, isDot].join();
  const known = sprites.get(key);
  if (known) return known;
  if (sprites.size === MOST_SPRITES) sprites.clear();
  const sprite = Object.assign(document.createElement("canvas"), { width: side, height: side });
  sprites.set(key, sprite);
  const [context, art] = [sprite.getContext("2d"), artOf(definition, kind)];
  if (!context || !art) return sprite;
  const fill = (colour: string, shape: string) => {
    context.fillStyle = colour;
    context.fill(new Path2D(shape), "evenodd");
  };
  // A tile's picture is 24 units wide, in a cell of 30.
  context.scale(side / 30, side / 30);
  if (definition.tileBackground || isDot)
    fill(definition.tileBackground ?? art.colour, TILE_BACKGROUND);
  context.translate(3, 3);
  if (!isDot) {
    for (const [colour, shape] of [[art.colour, art.shape], ...(art.details ?? [])])
      fill(colour, shape);
  }
  return sprite;
}
