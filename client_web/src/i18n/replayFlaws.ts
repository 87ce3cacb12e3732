import type { Flaw } from "../protocol";
import { errors } from "./errors";
import { type Phrase, say } from "./phrases";
import { text } from "./replay";

/** Why the server refused a replay file. */
export function flawText(flaw: Flaw): string {
  const { code, line, column, field } = flaw;
  const [game, move] = [flaw.game === null ? null : flaw.game + 1, (flaw.move ?? 0) + 1];
  const changed = (...[en, hans, hant]: Phrase) =>
    say([
      `It has been changed since the match: ${game ? `in game ${game}, ` : ""}${en}.`,
      `文件在赛后被改动过：${game ? `第 ${game} 局中，` : ""}${hans}。`,
      `檔案在賽後被更動過：${game ? `第 ${game} 局中，` : ""}${hant}。`,
    ]);
  const sentences: Record<Flaw["code"], string> = {
    empty: say(["The file is empty.", "文件是空的。", "檔案是空的。"]),
    not_json: say([
      "This is not a JSON file. Use “Download as JSON” on a replay's page.",
      "这不是 JSON 文件。请在回放页面点击“下载 JSON 文件”。",
      "這不是 JSON 檔案。請在重播頁面按「下載 JSON 檔案」。",
    ]),
    broken_json: say([
      `Its JSON is broken at line ${line}, column ${column}.`,
      `JSON 在第 ${line} 行第 ${column} 个字符处有误。`,
      `JSON 在第 ${line} 行第 ${column} 個字元處有誤。`,
    ]),
    cut_short: say([
      "The file stops part of the way. Download it again.",
      "文件不完整，请重新下载。",
      "檔案不完整，請重新下載。",
    ]),
    not_replay: say([
      "This is not a tilerace replay.",
      "这不是 tilerace 的回放文件。",
      "這不是 tilerace 的重播檔案。",
    ]),
    too_new: say([
      "It comes from a newer tilerace than this server runs.",
      "文件来自更新版本的 tilerace，本服务器还无法读取。",
      "檔案來自較新版本的 tilerace，本伺服器還無法讀取。",
    ]),
    too_long: text.tooLong,
    bad_field: say([
      `The field ${field} is missing or wrong.`,
      `字段 ${field} 缺失或有误。`,
      `欄位 ${field} 遺漏或有誤。`,
    ]),
    wrong_players: changed("the number of players is wrong", "玩家人数不对", "玩家人數不對"),
    wrong_seed: changed(
      "the seed and the settings do not give the commitment",
      "种子和设置与开局前公布的校验码不符",
      "種子和設定與開局前公布的驗證碼不符",
    ),
    wrong_credits: changed(
      "the credits for distance are wrong",
      "网络延迟补偿有误",
      "網路延遲補償有誤",
    ),
    wrong_board: changed(
      "the board is not the one that the seed deals",
      "棋盘与种子生成的不一致",
      "棋盤與種子產生的不一致",
    ),
    wrong_move: changed(
      `move ${move} could not have been made`,
      `第 ${move} 步不合规则`,
      `第 ${move} 步不合規則`,
    ),
    wrong_resignation: changed(
      "a resignation could not have happened",
      "认输记录不合规则",
      "認輸紀錄不合規則",
    ),
    wrong_teams: changed("the teams are wrong", "分队有误", "分隊有誤"),
    wrong_attack: changed(
      "the ice does not follow from the moves and their times",
      "冰块与操作记录及其时间不符",
      "冰塊與操作紀錄及其時間不符",
    ),
    wrong_scores: changed(
      "the scores do not follow from the moves",
      "得分与操作记录不符",
      "得分與操作紀錄不符",
    ),
    wrong_result: changed(
      "the result does not follow from the play",
      "胜负或名次与对局过程不符",
      "勝負或名次與對局過程不符",
    ),
  };
  // A newer server may send codes that are not listed here.
  return sentences[code] ?? errors.bad_file;
}
