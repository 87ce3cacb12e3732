import type { Phrase } from "../../i18n/phrases";
import type { Layer, Look, PowerArt } from "../definition";
import { disc, roundedSquare, sparkle, TILE } from "../shapes";
import { PATTERNS } from "./art";

const WHITE = "#fff";
const INK = "#1b2230";

const face = (colour: string, side = "#d9c9a0"): Layer[] => [
  [side, TILE],
  [colour, "M6 1h18a5 5 0 0 1 5 5v16a5 5 0 0 1-5 5H6a5 5 0 0 1-5-5V6a5 5 0 0 1 5-5Z"],
];

/** A badge fills the tile's lower right corner. Its white edge parts it from the picture. */
const badge = (colour: string, outline: string, ...details: Layer[]): Layer[] => [
  [WHITE, outline, 1.8],
  [colour, outline],
  ...details,
];

const BOMB = badge(
  INK,
  disc(21.5, 22.5, 6.3),
  [INK, "M24 19l2-3", 2.6],
  [WHITE, "M17.8 22a4 4 0 0 1 3-3.2", 1.3],
  ["#e8371f", sparkle(26.2, 14.6, 3.8)],
);
const COMPASS = badge(
  "#0d7a4f",
  "M21.5 13.4l8 8.1-8 8.1-8.1-8.1Z",
  [WHITE, "M19.7 19.7l3.6 3.6-5.4 1.8Z"],
  ["#ffd84a", "M19.7 19.7l3.6 3.6 1.8-5.4Z"],
);
const FROST = badge("#1463d8", "M22 14l6.6 3.8v7.4L22 29l-6.6-3.8v-7.4Z", [
  WHITE,
  "M22 16.7v9.6M17.8 19.1l8.4 4.8M17.8 23.9l8.4-4.8",
  1.5,
]);
const SHIELD = badge("#7a35c9", "M22 14.5l6.6 2c0 6.5-2 10-6.6 12.7-4.6-2.7-6.6-6.2-6.6-12.7Z", [
  "#ffd84a",
  "M22 16.8l4.5 1.4c-.3 4-1.7 6.4-4.5 8.5Z",
]);

/** The frame shows from across the board that a tile has a power, and the badge says which. */
const power = (name: Phrase, over: Layer[]): PowerArt => ({
  name,
  picture: [3, 2.8, 19.5],
  under: [["#f08c00", roundedSquare(1.9, 1.9, 26.2, 4.2), 1.8]],
  over,
});

export const look: Look = {
  pictures: PATTERNS,
  picture: [3.5, 2.7, 23],
  faces: {
    plain: face("#fff8e7"),
    lit: face("#ffe293"),
    hinted: face("#c8f7cf"),
    iced: face("#7fc2f8", "#3577c0"),
  },
  powers: {
    bomb: power(["bomb", "炸弹", "炸彈"], BOMB),
    compass: power(["compass", "指南针", "指南針"], COMPASS),
    frost: power(["frost", "冰霜", "冰霜"], FROST),
    shield: power(["shield", "护盾", "護盾"], SHIELD),
  },
  effects: {
    bomb: { blast: 1, rays: ["#ff7a2e"] },
    compass: { emblem: COMPASS },
    frost: { emblem: FROST },
    shield: { emblem: SHIELD },
  },
  vanishMs: 300,
  // A pair always scores one point, so the label is small and the path stands out.
  pointsSize: 0.34,
};
