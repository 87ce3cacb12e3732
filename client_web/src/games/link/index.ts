import { say } from "../../text/phrases";
import { counted, duration } from "../../text/units";
import type { GameLook } from "../look";
import { PATTERNS } from "./art";
import { lesson } from "./lesson";
import { predictor } from "./predict";
import { names, reasons } from "./words";
import "./look.css";

export const link: GameLook = {
  get title() {
    return say(["Link", "连连看", "連連看"]);
  },
  get pitch() {
    return say([
      "Join equal tiles by a path with at most two turns. First to clear the board wins.",
      "用最多转两个弯的线连起相同的图案，先清空棋盘的人获胜。",
      "用最多轉兩個彎的線連起相同的圖案，先清空棋盤的人獲勝。",
    ]);
  },
  names,
  reasons,
  face: "slab",
  art: PATTERNS,
  backing: "#fff8e7",
  lesson,
  turnable: true,
  swaps: false,
  predictor,
  board({ rows, columns, patterns, map, gravity, around }) {
    const name = names[String(gravity)];
    const pull = name ? say(name).toLowerCase() : gravity;
    return [
      `${rows} × ${columns}`,
      say([counted(Number(patterns), "pattern"), `${patterns} 种图案`, `${patterns} 種圖案`]),
      map !== "full" && say(["a shaped map", "造型地图", "造型地圖"]),
      gravity !== "none" && say([`gravity ${pull}`, `重力${pull}`, `重力${pull}`]),
      around && say(["paths around the edge", "可绕外圈连线", "可繞外圈連線"]),
    ]
      .filter(Boolean)
      .join(say([", ", "，", "，"]));
  },
  goal({ seconds }) {
    const time = duration(seconds);
    return say([
      `First to clear the board, within ${time}`,
      `限时 ${time}，先清空棋盘者胜`,
      `限時 ${time}，先清空棋盤者勝`,
    ]);
  },
  score: (pairs) => say([counted(pairs, "pair"), `${pairs} 对`, `${pairs} 對`]),
  idleSettings: (rules) => (rules.map === "full" ? [] : ["rows", "columns"]),
};
