import { phrases } from "./phrases";
import { counted } from "./units";

export const text = phrases({
  withheld: [
    "Your last rated match is counted here in a few seconds, once its spectators have seen the end.",
    "等观众看完后，你的上一场计分对局会在几秒内计入这里。",
    "等觀眾看完後，你的上一場計分對局會在幾秒內計入這裡。",
  ],
  rank: ["Rank", "排名", "排名"],
  player: ["Player", "玩家", "玩家"],
  games: ["Matches", "场次", "場次"],
  wins: ["Wins", "胜场", "勝場"],
  game: ["Game", "游戏", "遊戲"],
  nobodyRanked: ["Nobody is ranked yet.", "还没有人上榜。", "還沒有人上榜。"],
  howToRank: [
    "Ten quick matches against a spread of opponents earn a place here.",
    "与多位对手打满 10 场快速匹配即可上榜。",
    "與多位對手打滿 10 場快速配對就能上榜。",
  ],
  howToRankInBattle: [
    "Ten rated battles against a spread of opponents earn a place here.",
    "与多位对手打满 10 场计分对攻即可上榜。",
    "與多位對手打滿 10 場計分對攻就能上榜。",
  ],
  noSuchPlayer: ["There is no such player.", "没有这位玩家。", "找不到這位玩家。"],
  unrated: ["No rated matches yet.", "还没有计分对局。", "還沒有計分對局。"],
  matches: (count: number) => [
    counted(count, "match", "matches"),
    `共 ${count} 场`,
    `共 ${count} 場`,
  ],
  noMatches: ["No matches to show yet.", "还没有可显示的对局。", "還沒有可顯示的對局。"],
  newer: ["Newer", "较新", "較新"],
  older: ["Older", "较早", "較早"],
  rivals: ["Rivals", "对手", "對手"],
  youAgainst: (name: string) => [
    `You against ${name}`,
    `你对 ${name} 的战绩`,
    `你對 ${name} 的戰績`,
  ],
  showMore: ["Show more", "显示更多", "顯示更多"],
  chart: (from: number, to: number, games: number) => [
    `The rating went from ${from} to ${to} in ${counted(games, "match", "matches")}.`,
    `${games} 场比赛，等级分从 ${from} 变为 ${to}。`,
    `${games} 場比賽，積分從 ${from} 變為 ${to}。`,
  ],
});
