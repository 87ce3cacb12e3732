import { DEFINITIONS, phrasesOfAllGames } from "../games";
import { type Phrase, phrases } from "./phrases";

const names = phrases<Record<string, Phrase>>({
  seats: ["Players", "人数", "人數"],
  first_to: ["Games to win", "获胜所需局数", "獲勝所需局數"],
  hints: ["Hints a game", "每局提示次数", "每局提示次數"],
  paced: ["Limit the pace to 8 moves a second", "限速：每秒最多 8 步", "限速：每秒最多 8 步"],
  seconds: ["Time limit in seconds", "时限（秒）", "時限（秒）"],
  rows: ["Rows", "行数", "列數"],
  columns: ["Columns", "列数", "欄數"],
  mode: ["Mode", "模式", "模式"],
  quick: ["Quick", "快速", "快速"],
  powers: ["Powers", "道具", "道具"],
  battle: ["Battle", "对攻", "對攻"],
  teams: ["Two teams", "分两队", "分兩隊"],
  ...phrasesOfAllGames("names"),
});

/** The label of a game, a setting, a preset or a choice. A newer server may have more. */
export function nameOf(key: string): string {
  return DEFINITIONS[key]?.title ?? names[key] ?? key.charAt(0).toUpperCase() + key.slice(1);
}
