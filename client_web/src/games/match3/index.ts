import { say } from "../../i18n/phrases";
import { counted, duration } from "../../i18n/units";
import type { Match3 } from "../../protocol";
import type { GameDefinition } from "../definition";
import { look } from "./look";
import { predictor } from "./predict";
import { tips } from "./tips";
import { tutorial } from "./tutorial";
import "./match3.css";

const names: GameDefinition["names"] = {
  blitz: ["Blitz", "限时赛", "限時賽"],
  sprint: ["Sprint", "冲分赛", "衝分賽"],
  moves: ["Moves", "限定步数", "限定步數"],
  target: ["Points to reach", "目标分数", "目標分數"],
  colours: ["Colours", "颜色种类", "顏色種類"],
};

const descriptions: GameDefinition["descriptions"] = {
  powers: [
    "Four or more gems leave one that explodes.",
    "一次消除四个以上，会留下能引爆的宝石。",
    "一次消除四個以上，會留下能引爆的寶石。",
  ],
  battle: [
    "Strong moves freeze a rival's gems.",
    "用大消除冻住对手的宝石。",
    "用大消除凍住對手的寶石。",
  ],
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
  descriptions,
  reasons,
  className: "match3-tiles",
  look,
  tutorial,
  tips,
  turnable: false,
  swaps: true,
  predictor,
  board: ({ rows, columns, colours }) =>
    `${rows} × ${columns}${say([`, ${colours} colours`, `，${colours} 种颜色`, `，${colours} 種顏色`])}`,
  goal({ mode, target, moves, seconds, battle }, isAlone) {
    const time = duration(seconds);
    if (battle) {
      return say([
        `Last one in, or least ice after ${time}`,
        `坚持到最后者胜，满 ${time}则冰最少者胜`,
        `撐到最後者勝，滿 ${time}則冰最少者勝`,
      ]);
    }
    if (mode === "sprint" && isAlone) {
      return say([
        `Reach ${target} points as fast as you can, within ${time}`,
        `限时 ${time}，尽快得到 ${target} 分`,
        `限時 ${time}，盡快得到 ${target} 分`,
      ]);
    }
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
  teamGoal({ mode, target, battle }) {
    if (battle) {
      return say([
        "Ice goes to the other team's players in turn. A team is out when all of its players are.",
        "冰会轮流发给对方队员；队员全部出局，该队即告负。",
        "冰會輪流送給對方隊員；隊員全部出局，該隊即落敗。",
      ]);
    }
    if (mode === "sprint") {
      return say([
        `The first team whose players all reach ${target} points wins, or else the one with more points in all.`,
        `全员先达到 ${target} 分的队获胜，否则总分高的队获胜。`,
        `全員先達到 ${target} 分的隊伍獲勝，否則總分高的隊伍獲勝。`,
      ]);
    }
    return say([
      "Each team's points are added up, and the larger sum wins.",
      "队员得分相加，总分高的队获胜。",
      "隊員得分相加，總分高的隊伍獲勝。",
    ]);
  },
  conflict: ({ mode, battle }) =>
    battle && mode !== "blitz"
      ? say([
          "A battle ends by knockout or time, so its mode is Blitz.",
          "对攻以击倒或时间到结束，只能用限时赛模式。",
          "對攻以擊倒或時間到結束，只能用限時賽模式。",
        ])
      : null,
  score: (points) => say([counted(points, "point"), `${points} 分`, `${points} 分`]),
  unusedSettings: ({ mode }) => [
    ...(mode === "sprint" ? [] : ["target"]),
    ...(mode === "moves" ? [] : ["moves"]),
  ],
};
