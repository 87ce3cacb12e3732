import { phrases } from "./phrases";
import { counted } from "./units";

/** Phrases for a tournament of heats. */
export const text = phrases({
  mode: ["Who wins", "胜负方式", "勝負方式"],
  byPoints: ["Most points", "总积分最高", "總得分最高"],
  byKnockout: ["Slowest go out", "末位淘汰", "末位淘汰"],
  seats: ["Most in one room", "每个房间最多人数", "每個房間最多人數"],
  breakSeconds: ["Break in seconds", "轮间休息（秒）", "輪間休息（秒）"],
  noBattles: [
    "Heats cannot be battles: attacks need a room of at most 8. Choose another board.",
    "集体赛不能使用对攻模式：互相攻击最多只能 8 人。请换一种棋盘。",
    "集體賽不能使用對攻模式：互相攻擊最多只能 8 人。請換一種棋盤。",
  ],
  estimate: (rounds: number, length: string) => [
    `${counted(rounds, "round")}: about ${length}, or less if all finish early.`,
    `共 ${rounds} 轮：约 ${length}，所有人提前完成则更短。`,
    `共 ${rounds} 輪：約 ${length}，所有人提前完成則更短。`,
  ],
  startAbsent: (n: number, absent: number) => [
    `${absent} of the ${n} entrants ${absent === 1 ? "is" : "are"} not here. Whoever comes late joins at the next round.`,
    `${n} 名选手中有 ${absent} 人未到场。迟到者可从下一轮加入。`,
    `${n} 位選手中有 ${absent} 人未到場。遲到者可從下一輪加入。`,
  ],
  room: (n: number) => [`Room ${n}`, `${n} 号房间`, `${n} 號房間`],
  friendly: ["Just for fun", "友谊赛", "友誼賽"],
  doesNotCount: ["Does not count", "不计成绩", "不計成績"],
  racers: (n: number) => [counted(n, "racer"), `${n} 人参赛`, `${n} 人參賽`],
  goOn: (n: number) => [
    n === 1 ? "The winner goes on" : `The first ${n} go on`,
    `前 ${n} 名晋级`,
    `前 ${n} 名晉級`,
  ],
  noPlaces: ["Nobody has a place", "无人获得名次", "無人獲得名次"],
  nextRound: ["Next round in", "距离下一轮", "距離下一輪"],
  shortRound: (n: number) => [`R${n}`, `${n}轮`, `${n}輪`],
  placeIn: (round: number) => [
    `Place in round ${round}`,
    `第 ${round} 轮名次`,
    `第 ${round} 輪名次`,
  ],
  scoring: {
    points: [
      "In each room, the first gets 1,000 points, the last 100, and the rest are evenly spaced between them. A missed round gives none. On equal points, the later round decides.",
      "每个房间第一名得 1000 分，最后一名得 100 分，其余名次均匀分布。缺席的一轮不得分。同分时，比较靠后一轮的成绩。",
      "每個房間第一名得 1000 分，最後一名得 100 分，其餘名次平均分布。缺席的一輪不得分。同分時，比較較後一輪的成績。",
    ],
    knockout: [
      "Whoever races in a later round ranks higher, and then the place in that round decides. Someone who misses a round can join the next, unless it is the final, but it ranks them only if they go on from it.",
      "参加的轮次越靠后，名次越高；同一轮按该轮名次排列。缺席一轮的选手可以参加下一轮，但决赛除外；只有从那一轮晋级，那一轮才计入名次。",
      "參加的輪次越後面，名次越高；同一輪依該輪名次排列。缺席一輪的選手可以參加下一輪，但決賽除外；只有從那一輪晉級，那一輪才計入名次。",
    ],
  },
  raceOn: ["Your race is on", "你的比赛开始了", "你的比賽開始了"],
  getReady: ["Get ready", "请做好准备", "請做好準備"],
  placed: (place: number, round: number) => [
    `Place ${place} in round ${round}`,
    `第 ${round} 轮第 ${place} 名`,
    `第 ${round} 輪第 ${place} 名`,
  ],
  gained: (points: number) => [`+${points} points.`, `+${points} 分。`, `+${points} 分。`],
  through: ["You go on!", "你晋级了！", "你晉級了！"],
  joinNext: ["You join at the next round", "你将从下一轮加入", "你將從下一輪加入"],
  noFinal: [
    "The final is for those who raced in the round before",
    "只有参加了上一轮的选手才能进入决赛",
    "只有參加了上一輪的選手才能進入決賽",
  ],
  lastRoundOn: ["The last round is under way", "最后一轮正在进行", "最後一輪正在進行"],
  othersRace: ["Others are still racing", "其他人还在比赛", "其他人還在比賽"],
  playingAlong: [
    "You can race on with the others who are out, just for fun.",
    "你可以和其他被淘汰的选手继续打友谊赛。",
    "你可以和其他遭淘汰的選手繼續打友誼賽。",
  ],
  playAlong: ["Play along", "参加友谊赛", "參加友誼賽"],
  watchInstead: ["Just watch", "只观战", "只觀戰"],
  watch: ["Watch the race", "观看比赛", "觀看比賽"],
  stop: ["End this race now", "立即结束本场", "立即結束本場"],
  stopIs: [
    "Everyone is placed as they stand, and the race counts.",
    "按当前进度排定名次，本场成绩有效。",
    "依目前進度排定名次，本場成績有效。",
  ],
  annul: ["Annul it", "取消本场成绩", "取消本場成績"],
  annulIs: [
    "Nobody gets a place or points for this heat, and nobody goes out in it.",
    "本场所有人都不计名次和积分，也不会有人被淘汰。",
    "本場所有人都不計名次和得分，也不會有人遭淘汰。",
  ],
  oneRacer: [
    "To take one racer out of the results, disqualify them under Entrants. Everyone behind them moves up.",
    "如需取消某位选手的成绩，请在“选手”页取消其资格，其后的名次会依次递补。",
    "如需取消某位選手的成績，請在「選手」頁取消其資格，其後的名次會依序遞補。",
  ],
});
