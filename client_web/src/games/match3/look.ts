import type { Layer, Look } from "../definition";
import { disc, sparkle, TILE } from "../shapes";
import { GEMS } from "./art";

const WHITE = "#fff";
const NIGHT = "#0b0e1c";
const RAINBOW = ["#ff525e", "#ff942e", "#ffdd4a", "#25b866", "#55c3ff", "#a56bff"];

/** The corners of a prism, clockwise from the top. */
const corner = (index: number) => {
  const angle = (index * Math.PI) / 3;
  return `${15 + 13.4 * Math.sin(angle)} ${15 - 13.4 * Math.cos(angle)}`;
};
const PRISM = `M${RAINBOW.map((_, index) => corner(index)).join(" ")}Z`;

const arrows = (shape: string): Layer[] => [
  [NIGHT, shape, 1.6],
  [WHITE, shape],
];

export const look: Look = {
  pictures: GEMS,
  picture: [3, 3, 24],
  faces: {
    lit: [["#ffffff2e", TILE]],
    iced: [["#2f5f9c", TILE]],
  },
  powers: {
    row: {
      name: ["clears its row", "横向消除", "橫向消除"],
      picture: [4.5, 4.5, 21],
      under: [["#ffffff59", "M4 11h22v8H4Z"]],
      within: [[WHITE, "M0 11.6h30v2H0ZM0 16.4h30v2H0Z"]],
      over: arrows("M.6 15 5.4 9.5v11ZM29.4 15l-4.8-5.5v11Z"),
    },
    column: {
      name: ["clears its column", "纵向消除", "縱向消除"],
      picture: [4.5, 4.5, 21],
      under: [["#ffffff59", "M11 4v22h8V4Z"]],
      within: [[WHITE, "M11.6 0v30h2V0ZM16.4 0v30h2V0Z"]],
      over: arrows("M15 .6 9.5 5.4h11ZM15 29.4l-5.5-4.8h11Z"),
    },
    bomb: {
      name: ["bomb", "炸弹", "炸彈"],
      picture: [5.9, 7.9, 16.2],
      under: [
        [WHITE, "M21 9l3.6-3.6", 4.4],
        [NIGHT, disc(14, 16, 12)],
        ["currentColor", disc(14, 16, 12), 2],
      ],
      over: [
        ["#ff942e", sparkle(25.2, 4.8, 4.8)],
        ["#fff3b0", sparkle(25.2, 4.8, 3)],
      ],
    },
    prism: {
      name: ["prism", "棱镜", "稜鏡"],
      under: [
        ...RAINBOW.map((colour, at): Layer => [colour, `M15 15 ${corner(at)} ${corner(at + 1)}Z`]),
        [WHITE, PRISM, 1.6],
        ["#ffffff66", disc(15, 15, 5.5)],
        [WHITE, sparkle(15, 15, 9.5)],
      ],
    },
  },
  effects: {
    row: { beams: [1, 0] },
    column: { beams: [0, 1] },
    cross: { beams: [1, 1] },
    wide_cross: { beams: [3, 3] },
    bomb: { blast: 1.7 },
    big_bomb: { blast: 2.9 },
    prism: { rays: RAINBOW },
    board: { rays: RAINBOW, blast: 4 },
  },
  vanishMs: 160,
  pointsSize: 0.48,
};
