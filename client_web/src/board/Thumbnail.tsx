import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameLook } from "../games/look";
import { type Board, cellOf } from "../model/board";
import { artOf } from "./Face";
import { type Fit, pointOf, SMALLEST_DRAWN_TILE } from "./fit";
import type { Stage } from "./stage";

/** A small board, on a canvas: seven of them in elements would cost the player's own board frames. */
export function Thumbnail({ stage, look, fit }: { stage: Stage; look: GameLook; fit: Fit }) {
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => stage.scene.subscribe(({ board }) => ref.current && draw(ref.current, board, look, fit)),
    [stage, look, fit.tile, fit.turned],
  );
  return <canvas class="cells" ref={ref} />;
}

function draw(canvas: HTMLCanvasElement, board: Board, look: GameLook, fit: Fit): void {
  const side = Math.ceil(fit.tile * devicePixelRatio);
  const [width, height] = pointOf([board.rows * side, board.columns * side], fit);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen?.clearRect(0, 0, width, height);
  for (const tile of board.tiles) {
    const [x, y] = pointOf(cellOf(tile), fit);
    const sprite = spriteOf(look, tile.kind, side, fit.tile < SMALLEST_DRAWN_TILE);
    pen?.drawImage(sprite, x * side, y * side);
  }
}

const PLATE = "M6 1.5h18q4.5 0 4.5 4.5v18q0 4.5-4.5 4.5H6q-4.5 0-4.5-4.5V6q0-4.5 4.5-4.5Z";
const MOST_SPRITES = 200;
const sprites = new Map<string, HTMLCanvasElement>();

function spriteOf(look: GameLook, kind: string, side: number, isDot: boolean): HTMLCanvasElement {
  const key = [look.face, kind, side, isDot].join();
  const known = sprites.get(key);
  if (known) return known;
  if (sprites.size === MOST_SPRITES) sprites.clear();
  const sprite = Object.assign(document.createElement("canvas"), { width: side, height: side });
  sprites.set(key, sprite);
  const [pen, art] = [sprite.getContext("2d"), artOf(look, kind)];
  if (!pen || !art) return sprite;
  const fill = (colour: string, shape: string) => {
    pen.fillStyle = colour;
    pen.fill(new Path2D(shape), "evenodd");
  };
  // A picture of 24 units, in a cell of 30.
  pen.scale(side / 30, side / 30);
  if (look.backing || isDot) fill(look.backing ?? art.colour, PLATE);
  pen.translate(3, 3);
  if (!isDot) {
    for (const [colour, shape] of [[art.colour, art.shape], ...(art.details ?? [])])
      fill(colour, shape);
  }
  return sprite;
}
