/** The pictures of links' previews. Only scripts/draw_previews.py loads this. */

import { tileSprite } from "../board/sprites";
import { ICONS } from "../components/Icon";
import { definitionOf } from "../games";

const [WIDTH, HEIGHT, TILE, EDGE] = [1200, 630, 68, 14];
const [GOLD, IVORY, INK] = ["#ffc53d", "#fff7e6", "#2a1e00"];
const EMBLEMS = {
  site: ICONS.play,
  race: ICONS.flag,
  replay: ICONS.replay,
  tournament: ICONS.cup,
  club: ICONS.podium,
};

type Side = { game: string; rows: string[] };

/** A PNG as a data address. Some apps crop it to the middle square, so that holds the emblem. */
export function draw(kind: keyof typeof EMBLEMS, left: Side, right: Side): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  context.fillStyle = "#0b2723";
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.translate(WIDTH / 2, HEIGHT / 2);
  drawBoard(context, left, -1);
  drawBoard(context, right, 1);
  context.fillStyle = GOLD;
  context.beginPath();
  context.roundRect(-95, -165, 190, 190, 44);
  context.fill();
  context.font = '700 88px "Noto Sans", "Noto Sans CJK SC", sans-serif';
  context.letterSpacing = "-2px";
  context.textAlign = "center";
  context.fillStyle = IVORY;
  context.fillText("tilerace", 0, 140);
  context.transform(5.5, 0, 0, 5.5, -66, -136);
  Object.assign(context, { strokeStyle: INK, lineWidth: 2, lineCap: "round", lineJoin: "round" });
  context.stroke(new Path2D(EMBLEMS[kind]));
  return canvas.toDataURL();
}

function drawBoard(context: CanvasRenderingContext2D, { game, rows }: Side, side: 1 | -1): void {
  const [width, height] = [TILE * (rows[0]?.length ?? 0), TILE * rows.length];
  context.save();
  context.translate(side * 380 - width / 2, -height / 2);
  context.fillStyle = "#ffffff14";
  context.beginPath();
  context.roundRect(-EDGE, -EDGE, width + 2 * EDGE, height + 2 * EDGE, 22);
  context.fill();
  for (const [row, kinds] of rows.entries()) {
    for (const [column, kind] of [...kinds].entries()) {
      context.drawImage(tileSprite(definitionOf(game), { kind }, TILE), column * TILE, row * TILE);
    }
  }
  context.restore();
}
