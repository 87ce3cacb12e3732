import { say } from "../../text/phrases";
import { counted, duration } from "../../text/units";
import type { GameLook } from "../look";
import { GEMS } from "./art";
import { lesson } from "./lesson";
import { predictor } from "./predict";
import { names, reasons } from "./words";
import "./look.css";

export const match3: GameLook = {
  get title() {
    return say(["Match-3", "三消", "三消"]);
  },
  get pitch() {
    return say([
      "Swap neighbours to line up three or more, and set off cascades. Most points wins.",
      "交换相邻的宝石，三个以上连成一线就消除，还能引发连锁。得分高的人获胜。",
      "交換相鄰的寶石，三個以上連成一線就消除，還能引發連鎖。得分高的人獲勝。",
    ]);
  },
  names,
  reasons,
  face: "gem",
  art: GEMS,
  lesson,
  turnable: false,
  swaps: true,
  predictor,
  board: ({ rows, columns, colours }) =>
    `${rows} × ${columns}${say([`, ${colours} colours`, `，${colours} 种颜色`, `，${colours} 種顏色`])}`,
  goal({ mode, target, moves, seconds }) {
    const time = duration(seconds);
    if (mode === "sprint") {
      return say([
        `First to ${target} points, within ${time}`,
        `限时 ${time}，先得 ${target} 分者胜`,
        `限時 ${time}，先得 ${target} 分者勝`,
      ]);
    }
    if (mode === "moves") {
      return say([
        `Most points from ${counted(Number(moves), "move")}, within ${time}`,
        `限时 ${time}，${moves} 步内得分高者胜`,
        `限時 ${time}，${moves} 步內得分高者勝`,
      ]);
    }
    return say([`Most points in ${time}`, `${time}内得分高者胜`, `${time}內得分高者勝`]);
  },
  score: (points) => say([counted(points, "point"), `${points} 分`, `${points} 分`]),
  idleSettings: ({ mode }) => [
    ...(mode === "sprint" ? [] : ["target"]),
    ...(mode === "moves" ? [] : ["moves"]),
  ],
};
