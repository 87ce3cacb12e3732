import type { Art, Face, GameDefinition, Layer } from "../games/definition";
import { roundedSquare, sparkle, TILE } from "../games/shapes";
import type { Tile } from "../model/board";

/** A picture that is painted once, at its size in device pixels, and then only copied. */
export type Sprite = HTMLCanvasElement;
type Appearance = Pick<Tile, "kind" | "power" | "iced">;

const KINDS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** The side of a cell and of a picture, in the units of the art. */
const [CELL, PICTURE] = [30, 24];
const MOST_SPRITES = 500;

/** Thick at the edge and thin in the middle, so that the tile still reads. */
const ICE: readonly Layer[] = [
  ["#cfeeff1c", TILE],
  ["#ffffffb8", "M2 11V6q0-4 4-4h6L7.5 5 6 7.5 4.5 7ZM28 18v6q0 4-4 4h-7l5-2.5 1.5-3 2 .5Z"],
  ["#ffffff73", "M4 21 21 4M8 23l6-6", 1.1],
  ["#e4f7ff", roundedSquare(1.8, 1.8, 26.4, 4.2), 1.6],
  ["#fff", sparkle(24, 6, 3.4)],
];

const sprites = new Map<string, Sprite>();

export function artOf({ look }: GameDefinition, kind: string): Art | undefined {
  return kind ? look.pictures[KINDS.indexOf(kind)] : undefined;
}

export function tileSprite(
  definition: GameDefinition,
  { kind, power, iced }: Appearance,
  side: number,
  face: Face = "plain",
): Sprite {
  return cellSprite(`${definition.className} ${kind} ${power} ${iced} ${face}`, side, (context) => {
    const { look } = definition;
    const [art, extra] = [artOf(definition, kind), look.powers[power ?? ""]];
    const [x, y, size] = extra?.picture ?? look.picture;
    if (art) {
      context.save();
      context.transform(size / PICTURE, 0, 0, size / PICTURE, x, y);
      paint(context, [[art.colour, art.shape], ...(art.details ?? [])]);
      context.restore();
    }
    // The picture comes first, because it is the mask for what goes within it.
    context.globalCompositeOperation = "source-atop";
    paint(context, extra?.within ?? []);
    context.globalCompositeOperation = "destination-over";
    const base = look.faces[iced ? "iced" : face] ?? [];
    paint(context, [...base, ...(extra?.under ?? [])].reverse(), art?.colour);
    context.globalCompositeOperation = "source-over";
    paint(context, [...(iced ? ICE : []), ...(extra?.over ?? [])]);
  });
}

/** For a tile that is too small for a picture. */
export function dotSprite(definition: GameDefinition, tile: Appearance, side: number): Sprite {
  const { plain, iced } = definition.look.faces;
  // A picture that stands on a face is too dark for the felt, so the face is shown instead.
  const face = plain && (tile.iced ? iced?.[0] : plain.at(-1))?.[0];
  const colour = face ?? (tile.iced ? "#d6f1ff" : (artOf(definition, tile.kind)?.colour ?? "#fff"));
  return cellSprite(colour, side, (context) => paint(context, [[colour, TILE]]));
}

export function iceSprite(side: number): Sprite {
  return cellSprite("ice", side, (context) => paint(context, [["#a9dcffb0", TILE], ...ICE]));
}

export function emblemSprite(power: string, layers: readonly Layer[], side: number): Sprite {
  return cellSprite(`emblem ${power}`, side, (context) => {
    // An emblem is drawn for the lower right corner of a tile.
    context.transform(1.5, 0, 0, 1.5, -17, -17);
    paint(context, layers);
  });
}

export function textSprite(words: string, colour: string, size: number): Sprite {
  const [width, height] = [Math.ceil(size * (0.8 * words.length + 0.4)), Math.ceil(1.4 * size)];
  return cached(`${words} ${colour}`, width, height, (context) => {
    context.font = `800 ${size}px ui-rounded, "Segoe UI", system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineWidth = size / 5;
    context.strokeStyle = "#000c";
    context.fillStyle = colour;
    context.strokeText(words, width / 2, height / 2);
    context.fillText(words, width / 2, height / 2);
  });
}

type Painter = (context: CanvasRenderingContext2D) => void;

function cellSprite(name: string, side: number, painter: Painter): Sprite {
  return cached(name, side, side, (context) => {
    context.scale(side / CELL, side / CELL);
    painter(context);
  });
}

function cached(name: string, width: number, height: number, painter: Painter): Sprite {
  const key = `${name} ${height}`;
  const known = sprites.get(key);
  if (known) return known;
  if (sprites.size === MOST_SPRITES) sprites.clear();
  const sprite = Object.assign(document.createElement("canvas"), { width, height });
  // A phone may blank its canvases to get memory back.
  sprite.addEventListener("contextlost", () => sprites.delete(key));
  sprites.set(key, sprite);
  const context = sprite.getContext("2d");
  if (context) {
    context.lineCap = context.lineJoin = "round";
    painter(context);
  }
  return sprite;
}

function paint(context: CanvasRenderingContext2D, layers: readonly Layer[], own = "#fff"): void {
  for (const [colour, shape, lineWidth] of layers) {
    context.fillStyle = context.strokeStyle = colour === "currentColor" ? own : colour;
    if (lineWidth) {
      context.lineWidth = lineWidth;
      context.stroke(new Path2D(shape));
    } else context.fill(new Path2D(shape), "evenodd");
  }
}
