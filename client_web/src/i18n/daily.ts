import { phrases } from "./phrases";
import { counted } from "./units";

export const text = phrases({
  daily: ["Daily board", "每日棋盘", "每日棋盤"],
  today: ["Today", "今天", "今天"],
  play: ["Play", "开始挑战", "開始挑戰"],
  resume: ["Back to your try", "继续挑战", "繼續挑戰"],
  practise: ["Practise", "练习", "練習"],
  practiseAgain: ["Practise again", "再练一次", "再練一次"],
  firstCounts: [
    "Everyone gets this board today. Only your first try counts.",
    "今天所有人都玩这个棋盘，只有第一次挑战计入成绩。",
    "今天所有人都玩這個棋盤，只有第一次挑戰計入成績。",
  ],
  isRunning: [
    "Your first try has begun, and its clock is running.",
    "你的首次挑战已经开始，仍在计时。",
    "你的首次挑戰已經開始，仍在計時。",
  ],
  isOver: [
    "This day is over, so its board is for practice.",
    "这一天已经结束，棋盘仅供练习。",
    "這一天已經結束，棋盤僅供練習。",
  ],
  firstTry: ["Your first try", "你的首次挑战", "你的首次挑戰"],
  firstTryOf: (name: string) => [`${name}’s first try`, `${name} 的首次挑战`, `${name} 的首次挑戰`],
  practice: ["Practice", "练习", "練習"],
  notCounted: ["Practice does not count.", "练习不计入成绩。", "練習不計入成績。"],
  firstTryWas: (run: string) => [
    `Your first try: ${run}`,
    `你的首次挑战：${run}`,
    `你的首次挑戰：${run}`,
  ],
  scoreIn: (score: string, time: string) => [
    `${score} in ${time}`,
    `${score}，用时 ${time}`,
    `${score}，用時 ${time}`,
  ],
  pace: (moves: string) => [
    `Moves in each eighth of the run: ${moves}`,
    `全程分为八段，每段的步数：${moves}`,
    `全程分為八段，每段的步數：${moves}`,
  ],
  streak: (days: number) => [`${days}-day streak`, `连续 ${days} 天`, `連續 ${days} 天`],
  bestStreak: (days: number) => [
    `Longest: ${counted(days, "day")}`,
    `最长 ${days} 天`,
    `最長 ${days} 天`,
  ],
  noStreak: ["Start a streak", "开始连续挑战", "開始連續挑戰"],
  held: [
    "Your runs are kept off the leaderboards for now. Your profile says why.",
    "你的成绩暂不计入排行榜，原因见“我的”页面。",
    "你的成績暫不計入排行榜，原因請見「我的」頁面。",
  ],
  share: ["Share", "分享", "分享"],
  copyByHand: [
    "This browser will not copy it. Copy this text yourself:",
    "浏览器不允许复制，请手动复制以下文字：",
    "瀏覽器不允許複製，請手動複製以下文字：",
  ],
  nextIn: ["Next board in", "距下一个棋盘还有", "距下一個棋盤還有"],
  turnsAt: (time: string) => [
    `The day turns at ${time}, your time.`,
    `每天在你当地时间 ${time} 更换。`,
    `每天在你當地時間 ${time} 更換。`,
  ],
  days: ["Days", "日期", "日期"],
  earlier: ["Earlier", "更早", "更早"],
  later: ["Later", "更晚", "更晚"],
  played: ["played", "已挑战", "已挑戰"],
  firstTries: ["First try", "首次挑战", "首次挑戰"],
  nobodyYet: [
    "Nobody is on it yet. The first place is free.",
    "还没有人上榜，第一名虚位以待。",
    "還沒有人上榜，第一名虛位以待。",
  ],
  nobody: [
    "Nobody is on it. A day's leaderboard is kept for 30 days.",
    "没有人上榜。每天的排行榜保留 30 天。",
    "沒有人上榜。每天的排行榜保留 30 天。",
  ],
  replayOf: (name: string) => [`Replay of ${name}`, `${name} 的回放`, `${name} 的重播`],
  sealed: [
    "The seed and the replays open when the day is over.",
    "种子和回放在这一天结束后公开。",
    "種子和重播在這一天結束後公開。",
  ],
  scoresOnly: [
    "Only the score is shown, so that today's daily board stays a surprise.",
    "只显示得分，以免提前泄露今天的每日棋盘。",
    "只顯示得分，以免提前洩露今天的每日棋盤。",
  ],
  secretReplay: [
    "This replay is of today's daily board",
    "这是今天每日棋盘的回放",
    "這是今天每日棋盤的重播",
  ],
  toToday: ["Today's board", "今天的棋盘", "今天的棋盤"],
  noSuchGame: ["There is no such game", "没有这个游戏", "沒有這個遊戲"],
  badDate: ["That is not a date", "日期有误", "日期有誤"],
  dateForm: [
    "A day's link ends in its year, month and day, as in 2026-03-31.",
    "链接应以年、月、日结尾，例如 2026-03-31。",
    "連結應以年、月、日結尾，例如 2026-03-31。",
  ],
  toCome: ["That day is still to come", "这一天还没到", "這一天還沒到"],
});
