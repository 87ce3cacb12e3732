import { type Phrase, phrases } from "./phrases";

const names = phrases<Record<string, Phrase>>({
  link: ["Link", "连连看", "連連看"],
  match3: ["Match-3", "三消", "三消"],
  classic: ["Classic", "经典", "經典"],
  qq: ["QQ", "QQ 版", "QQ 版"],
  quick: ["Quick", "快速", "快速"],
  blitz: ["Blitz", "限时赛", "限時賽"],
  sprint: ["Sprint", "冲分赛", "衝分賽"],
  moves: ["Moves", "限定步数", "限定步數"],
  seats: ["Players", "人数", "人數"],
  first_to: ["Games to win", "获胜所需局数", "獲勝所需局數"],
  hints: ["Hints a game", "每局提示次数", "每局提示次數"],
  paced: ["Limit the pace to 8 moves a second", "限速：每秒最多 8 步", "限速：每秒最多 8 步"],
  around: ["Paths may go around the board", "连线可以绕到棋盘外", "連線可以繞到棋盤外"],
  seconds: ["Time limit in seconds", "时限（秒）", "時限（秒）"],
  target: ["Points to reach", "目标分数", "目標分數"],
  rows: ["Rows", "行数", "列數"],
  columns: ["Columns", "列数", "欄數"],
  patterns: ["Patterns", "图案种类", "圖案種類"],
  colours: ["Colours", "颜色种类", "顏色種類"],
  mode: ["Mode", "模式", "模式"],
  map: ["Map", "地图", "地圖"],
  full: ["Full rectangle", "完整矩形", "完整矩形"],
  any: ["Chosen by the seed", "由种子决定", "由種子決定"],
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
});

/** The label of a game, a setting, a preset or a choice. A newer server may have more. */
export function nameOf(key: string): string {
  return names[key] ?? key.charAt(0).toUpperCase() + key.slice(1);
}
