import { nameOf } from "../text/settings";
import { counted, duration } from "../text/units";
import { PATTERNS } from "./linkArt";
import type { GameLook } from "./look";

export const link: GameLook = {
  title: "Link",
  pitch: "Join equal tiles by a path with at most two turns. First to clear the board wins.",
  face: "slab",
  art: PATTERNS,
  sample: ["4.283", "71.1A", "9.564"],
  turnable: true,
  drags: false,
  secondPick: (first, second) => (first.kind === second.kind ? "move" : "not_alike"),
  board: (rules) =>
    [
      `${rules.rows} × ${rules.columns}`,
      counted(Number(rules.patterns), "pattern"),
      rules.map !== "full" && "a shaped map",
      rules.gravity !== "none" && `gravity ${nameOf(String(rules.gravity)).toLowerCase()}`,
      rules.around && "paths around the edge",
    ]
      .filter(Boolean)
      .join(", "),
  goal: (rules) => `First to clear the board, within ${duration(rules.seconds)}`,
  score: (pairs) => counted(pairs, "pair"),
  idleSettings: (rules) => (rules.map === "full" ? [] : ["rows", "columns"]),
};
