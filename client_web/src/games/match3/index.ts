import { counted, duration } from "../text/units";
import type { GameLook } from "./look";
import { GEMS } from "./match3Art";

export const match3: GameLook = {
  title: "Match-3",
  pitch: "Swap neighbours to line up three or more, and set off cascades. Most points wins.",
  face: "gem",
  art: GEMS,
  sample: ["24315", "11243", "53152"],
  turnable: false,
  drags: true,
  secondPick: (first, second) =>
    Math.abs(first.row - second.row) + Math.abs(first.column - second.column) === 1
      ? "move"
      : "select",
  board: (rules) => `${rules.rows} × ${rules.columns}, ${rules.colours} colours`,
  goal(rules) {
    const time = duration(rules.seconds);
    if (rules.mode === "sprint") return `First to ${rules.target} points, within ${time}`;
    if (rules.mode === "moves") return `Most points from ${rules.moves} moves, within ${time}`;
    return `Most points in ${time}`;
  },
  score: (points) => counted(points, "point"),
  idleSettings: ({ mode }) => [
    ...(mode === "sprint" ? [] : ["target"]),
    ...(mode === "moves" ? [] : ["moves"]),
  ],
};
