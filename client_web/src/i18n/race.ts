import { definitionOf, phrasesOfAllGames } from "../games";
import type { Emote, Outcome, Reason, Rules, Seat } from "../protocol";
import { seatName } from "./names";
import { type Phrase, phrases, say } from "./phrases";
import { counted } from "./units";

const reasons: Record<Reason, Phrase> = {
  same_tile: ["Pick two different tiles.", "请选两个不同的方块。", "請選兩個不同的方塊。"],
  no_tile: [
    "One of those tiles has already gone.",
    "其中一个方块已经消除了。",
    "其中一個方塊已經消除了。",
  ],
  not_adjacent: [
    "Those tiles are no longer side by side.",
    "这两个方块已经不相邻了。",
    "這兩個方塊已經不相鄰了。",
  ],
  not_alike: ["Those patterns differ.", "图案不一样。", "圖案不一樣。"],
  iced: [
    "That tile is frozen, and cannot move.",
    "这个方块被冰冻住了，动不了。",
    "這個方塊被冰凍住了，動不了。",
  ],
  too_late: ["The game was already over.", "本局已经结束了。", "本局已經結束了。"],
  not_racing: ["You have finished.", "你已经完成了。", "你已經完成了。"],
  ...phrasesOfAllGames("reasons"),
};

const emotes: Record<Emote, Phrase> = {
  hello: ["Hello!", "你好！", "你好！"],
  good_luck: ["Good luck!", "加油！", "加油！"],
  wow: ["Wow!", "厉害！", "厲害！"],
  oops: ["Oops!", "哎呀！", "哎呀！"],
  good_game: ["Good game!", "打得好！", "打得好！"],
  thanks: ["Thanks!", "谢谢！", "謝謝！"],
};

export const text = phrases({
  reasons,
  emotes,
  sendEmote: ["Send an emote", "发表情", "傳送表情"],

  race: ["Race", "比赛", "比賽"],
  yourBoard: ["Your board", "你的棋盘", "你的棋盤"],
  keys: (hasHints: boolean) => [
    `Arrows move, Enter or Space picks, Escape lets go. ${hasHints ? "H is a hint, " : ""}M mutes.`,
    `方向键移动，回车或空格选中，Esc 取消。${hasHints ? "H 提示，" : ""}M 静音。`,
    `方向鍵移動，Enter 或空白鍵選取，Esc 取消。${hasHints ? "H 提示，" : ""}M 靜音。`,
  ],
  empty: ["empty", "空位", "空位"],
  hint: (left: number) => [`Hint (${left})`, `提示（${left}）`, `提示（${left}）`],
  hintIs: (tiles: string[]) => [
    `Hint: ${tiles.join(", and ")}`,
    `提示：${tiles.join("；")}`,
    `提示：${tiles.join("；")}`,
  ],
  resign: ["Resign", "认输", "認輸"],
  reallyResign: ["Give up?", "确定认输？", "確定認輸？"],
  mute: ["Mute", "静音", "靜音"],
  watching: (count: number) => [`${count} watching`, `${count} 人观战`, `${count} 人觀戰`],
  ping: ["Ping", "延迟", "延遲"],
  offline: ["offline", "已断线", "已斷線"],
  paused: ["Paused", "已暂停", "已暫停"],
  lacksReplicas: [
    "The server keeps a second copy of each move, and is waiting until it can again.",
    "服务器会为每一步另存一份副本，正在等待副本恢复。",
    "伺服器會為每一步另存一份副本，正在等待副本恢復。",
  ],
  seatIsSafe: [
    "Your seat and your moves are safe.",
    "座位和已走的步数都会保留。",
    "座位和已走的步數都會保留。",
  ],
  clockIsStopped: ["The clock is stopped.", "计时已暂停。", "計時已暫停。"],
  clockRunsOn: [
    "The clock runs on, unless the server itself is down.",
    "计时仍在继续，除非是服务器出了故障。",
    "計時仍在繼續，除非是伺服器發生故障。",
  ],

  chain: (length: number) => [`Chain ×${length}`, `${length} 连锁`, `${length} 連鎖`],
  streak: (length: number) => [`Streak ${length}`, `${length} 连击`, `${length} 連擊`],
  shuffled: ["No move was left: shuffled.", "无路可走，已重新洗牌。", "無路可走，已重新洗牌。"],
  away: ["away", "已离线", "已離線"],
  done: ["done", "已结束", "已結束"],
  out: ["knocked out", "被击倒", "被擊倒"],
  leads: ["In the lead", "领先", "領先"],
  movesLeft: (count: number) => [
    `${counted(count, "move")} left`,
    `还剩 ${count} 步`,
    `還剩 ${count} 步`,
  ],
  left: (count: number) => [`${count} left`, `剩 ${count} 步`, `剩 ${count} 步`],
  moves: (count: number) => [counted(count, "move"), `已走 ${count} 步`, `已走 ${count} 步`],
  wins: (count: number) => [counted(count, "win"), `${count} 胜`, `${count} 勝`],
  tilesHidden: [
    "Tiles are hidden: they would show what falls next.",
    "棋盘已隐藏，以免看到接下来落下的宝石。",
    "棋盤已隱藏，以免看到接下來落下的寶石。",
  ],
  sun: ["Team Sun", "太阳队", "太陽隊"],
  moon: ["Team Moon", "月亮队", "月亮隊"],
  yourTeam: ["You play for", "你的队伍：", "你的隊伍："],
  youLead: ["You lead.", "你领先。", "你領先。"],
  rivalLeads: (name: string) => [`${name} leads.`, `${name} 领先。`, `${name} 領先。`],
  timeLeft: (time: string) => [`${time} left.`, `还剩 ${time}。`, `還剩 ${time}。`],

  gameWas: (number: number, outcome: string) => [
    `Game ${number}: ${outcome}`,
    `第 ${number} 局：${outcome}`,
    `第 ${number} 局：${outcome}`,
  ],
  committedAs: ["The board is sealed as", "棋盘已封存，校验码：", "棋盤已封存，驗證碼："],
  noResult: ["No result", "不计胜负", "不計勝負"],
  draw: ["A draw", "平局", "平手"],
  finished: ["Finished", "已完成", "已完成"],
  ended: ["Ended", "已结束", "已結束"],
  youWin: ["You win!", "你赢了！", "你贏了！"],
  yourTeamWins: ["Your team wins!", "你们队赢了！", "你們隊贏了！"],
  rivalWins: (name: string) => [`${name} wins`, `${name} 获胜`, `${name} 獲勝`],
  resigned: ["resigned", "已认输", "已認輸"],

  howToPlay: (game: string) => [`How to play ${game}`, `${game}玩法`, `${game}玩法`],
  pause: ["Pause", "暂停", "暫停"],
  resume: ["Play the example", "播放示例", "播放範例"],
  frozen: ["frozen", "已冰冻", "已冰凍"],
  tileTraits: (traits: string[]) => [traits.join(", "), traits.join("，"), traits.join("，")],
  tileAt: (name: string, row: number, column: number) => [
    `${name}, row ${row}, column ${column}`,
    `${name}，第 ${row} 行，第 ${column} 列`,
    `${name}，第 ${row} 列，第 ${column} 欄`,
  ],
});

/** Why a move was refused. */
export function reasonText(reason: Reason, rules: Rules): string {
  const own = definitionOf(rules.game).reasonUnder?.(rules, reason);
  return own ? say(own) : (text.reasons[reason] ?? "");
}

export function teamName(team: number): string {
  return team ? text.moon : text.sun;
}

/** The outcome of a game or a match, worded for the player in seat `me` or for a spectator. */
export function outcomeText(
  { outcome, places }: { outcome: Outcome; places: number[] },
  seats: readonly Seat[],
  me: number | null = null,
): string {
  const first = places.indexOf(1);
  const winner = seats[first];
  if (outcome === "drawn") return text.draw;
  if (outcome === "void" || !winner) return text.noResult;
  if (outcome === "ended") return text.ended;
  if (places.length === 1) return text.finished;
  if (typeof winner.team === "number")
    return places[me ?? -1] === 1 ? text.yourTeamWins : text.rivalWins(teamName(winner.team));
  return first === me ? text.youWin : text.rivalWins(seatName(winner));
}
