import { type Phrase, say } from "../../i18n/phrases";
import { counted, duration } from "../../i18n/units";
import type { Link } from "../../protocol";
import type { GameDefinition } from "../definition";
import { look } from "./look";
import { predictor } from "./predict";
import { tips } from "./tips";
import { tutorial } from "./tutorial";
import "./link.css";

const names: GameDefinition["names"] = {
  classic: ["Classic", "经典", "經典"],
  qq: ["QQ", "QQ 版", "QQ 版"],
  around: ["Paths may go around the board", "连线可以绕到棋盘外", "連線可以繞到棋盤外"],
  patterns: ["Patterns", "图案种类", "圖案種類"],
  map: ["Map", "地图", "地圖"],
  full: ["Full rectangle", "完整矩形", "完整矩形"],
  any: ["Chosen by the seed", "由种子决定", "由種子決定"],
  arena: ["Arena", "竞技场", "競技場"],
  bridge: ["Bridge", "拱桥", "拱橋"],
  butterfly: ["Butterfly", "蝴蝶", "蝴蝶"],
  castle: ["Castle", "城堡", "城堡"],
  diamond: ["Diamond", "钻石", "鑽石"],
  fish: ["Fish", "小鱼", "小魚"],
  heart: ["Heart", "爱心", "愛心"],
  islands: ["Islands", "群岛", "群島"],
  stairs: ["Stairs", "阶梯", "階梯"],
  weave: ["Weave", "编织", "編織"],
  gravity: ["Gravity", "重力", "重力"],
  none: ["None", "无", "無"],
  down: ["Down", "向下", "向下"],
  up: ["Up", "向上", "向上"],
  left: ["Left", "向左", "向左"],
  right: ["Right", "向右", "向右"],
  "vertical-in": ["Up and down to the middle", "上下向中间靠拢", "上下往中間靠攏"],
  "vertical-out": ["Up and down from the middle", "从中间向上下分开", "從中間往上下分開"],
  "horizontal-in": ["Sideways to the middle", "左右向中间靠拢", "左右往中間靠攏"],
  "horizontal-out": ["Sideways from the middle", "从中间向左右分开", "從中間往左右分開"],
};

const descriptions: GameDefinition["descriptions"] = {
  powers: [
    "Some pairs carry a bomb or a compass.",
    "有些方块带着炸弹或指南针。",
    "有些方塊帶著炸彈或指南針。",
  ],
  battle: [
    "Frost and streaks freeze a rival's tiles.",
    "用冰霜和连击冻住对手的方块。",
    "用冰霜和連擊凍住對手的方塊。",
  ],
};

const reasons: GameDefinition["reasons"] = {
  no_path: [
    "No path with at most two turns joins them.",
    "转两个弯以内连不上。",
    "轉兩個彎以內連不起來。",
  ],
};

const noPathInside: Phrase = [
  "A path must stay inside the board and turn at most twice.",
  "连线不能绕到棋盘外，且最多转两个弯。",
  "連線不能繞到棋盤外，且最多轉兩個彎。",
];

export const oddTiles = (count: number) =>
  say([
    `That makes ${counted(count, "tile")}, and pairs need an even number.`,
    `这样共有 ${count} 个方块，必须是偶数才能配对。`,
    `這樣共有 ${count} 個方塊，必須是偶數才能配對。`,
  ]);

export const link: GameDefinition<Link> = {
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
  descriptions,
  reasons,
  reasonUnder: ({ around }, reason) => (reason === "no_path" && !around ? noPathInside : undefined),
  className: "link-tiles",
  look,
  tutorial,
  tips,
  turnable: true,
  swaps: false,
  predictor,
  board({ rows, columns, patterns: most, map, gravity, around }) {
    // Every named map has a pair for each pattern.
    const tiles = map.match(/#/g)?.length ?? rows * columns;
    const patterns = Math.min(most, tiles / 2);
    const name = names[gravity];
    const pull = name ? say(name).toLowerCase() : gravity;
    return [
      `${rows} × ${columns}`,
      say([counted(patterns, "pattern"), `${patterns} 种图案`, `${patterns} 種圖案`]),
      map !== "full" && say(["a shaped map", "造型地图", "造型地圖"]),
      gravity !== "none" && say([`gravity ${pull}`, `重力${pull}`, `重力${pull}`]),
      around && say(["paths around the edge", "可绕外圈连线", "可繞外圈連線"]),
    ]
      .filter(Boolean)
      .join(say([", ", "，", "，"]));
  },
  goal({ seconds, battle }, isAlone) {
    const time = duration(seconds);
    if (battle) {
      return say([
        `Clear the board or be the last one in, within ${time}`,
        `限时 ${time}，先清空棋盘或坚持到最后者胜`,
        `限時 ${time}，先清空棋盤或撐到最後者勝`,
      ]);
    }
    if (isAlone) {
      return say([
        `Clear the board as fast as you can, within ${time}`,
        `限时 ${time}，尽快清空棋盘`,
        `限時 ${time}，盡快清空棋盤`,
      ]);
    }
    return say([
      `First to clear the board, within ${time}`,
      `限时 ${time}，先清空棋盘者胜`,
      `限時 ${time}，先清空棋盤者勝`,
    ]);
  },
  teamGoal: ({ battle }) =>
    battle
      ? say([
          "One cleared board wins for the team. A team is out when all of its players are.",
          "任何一人清空棋盘，全队即获胜；队员全部出局，该队即告负。",
          "任何一人清空棋盤，全隊即獲勝；隊員全部出局，該隊即落敗。",
        ])
      : say([
          "The first team to clear all of its boards wins, or else the one with more pairs in all.",
          "全员先清空棋盘的队获胜，否则消除总对数多的队获胜。",
          "全員先清空棋盤的隊伍獲勝，否則消除總對數多的隊伍獲勝。",
        ]),
  conflict: ({ map, rows, columns }) =>
    map === "full" && (rows * columns) % 2 ? oddTiles(rows * columns) : null,
  score: (pairs) => say([counted(pairs, "pair"), `${pairs} 对`, `${pairs} 對`]),
  unusedSettings: (rules) => (rules.map === "full" ? [] : ["rows", "columns"]),
};
