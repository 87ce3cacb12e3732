import { say } from "../../i18n/phrases";
import { counted, duration } from "../../i18n/units";
import type { Match3 } from "../../protocol";
import type { GameDefinition } from "../definition";
import { GEMS } from "./art";
import { predictor } from "./predict";
import { tutorial } from "./tutorial";
import "./match3.css";

const names: GameDefinition["names"] = {
  blitz: ["Blitz", "限时赛", "限時賽"],
  sprint: ["Sprint", "冲分赛", "衝分賽"],
  moves: ["Moves", "限定步数", "限定步數"],
  target: ["Points to reach", "目标分数", "目標分數"],
  colours: ["Colours", "颜色种类", "顏色種類"],
};

const reasons: GameDefinition["reasons"] = {
  no_run: ["That swap makes no line of three.", "这样交换连不成三个。", "這樣交換連不成三個。"],
};

export const match3: GameDefinition<Match3> = {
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
  className: "match3-tiles",
  art: GEMS,
  tutorial,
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
        `Most points from ${counted(moves, "move")}, within ${time}`,
        `限时 ${time}，${moves} 步内得分高者胜`,
        `限時 ${time}，${moves} 步內得分高者勝`,
      ]);
    }
    return say([`Most points in ${time}`, `${time}内得分高者胜`, `${time}內得分高者勝`]);
  },
  score: (points) => say([counted(points, "point"), `${points} 分`, `${points} 分`]),
  unusedSettings: ({ mode }) => [
    ...(mode === "sprint" ? [] : ["target"]),
    ...(mode === "moves" ? [] : ["moves"]),
  ],
};
