import { phrases } from "./phrases";

export const text = phrases({
  solo: ["Solo", "单人挑战", "單人挑戰"],
  pitch: [
    "A new board each time, with your best run as the ghost to beat.",
    "每次都是新棋盘，对手是你最佳成绩的幽灵。",
    "每次都是新棋盤，對手是你最佳成績的幽靈。",
  ],
  noSuchPreset: [
    "This server has no such board. Choose one below.",
    "服务器上没有这种棋盘，请在下面选择。",
    "伺服器上沒有這種棋盤，請在下方選擇。",
  ],
  best: ["Best", "最佳", "最佳"],
  noBest: ["No best yet", "暂无纪录", "尚無紀錄"],
  raceBest: (preset: string) => [
    `Race your best run on its own board: ${preset}`,
    `在原棋盘上挑战你的最佳成绩：${preset}`,
    `在原棋盤上挑戰你的最佳成績：${preset}`,
  ],
  needsRival: (level: number) => [
    `A battle needs a rival: you play the level ${level} bot.`,
    `对攻需要对手：你将迎战 ${level} 级机器人。`,
    `對攻需要對手：你將迎戰 ${level} 級電腦。`,
  ],
  restart: ["Restart", "重新开始", "重新開始"],
  again: ["Play again", "再来一局", "再來一局"],
  gap: ["Your lead over your best run", "领先最佳成绩", "領先最佳成績"],
  newBest: ["New best!", "新纪录！", "新紀錄！"],
  firstBest: [
    "Next time, this run is the ghost to beat.",
    "下一局，这次的成绩就是你要超越的幽灵。",
    "下一局，這次的成績就是你要超越的幽靈。",
  ],
  oldBest: (best: string) => [`Old best: ${best}`, `原纪录：${best}`, `原紀錄：${best}`],
  yourBest: (best: string) => [`Your best: ${best}`, `你的纪录：${best}`, `你的紀錄：${best}`],
  seconds: (count: string) => [`${count} s`, `${count} 秒`, `${count} 秒`],
  allBoards: ["All boards", "所有棋盘", "所有棋盤"],
  ladder: ["Bot ladder", "机器人天梯", "電腦天梯"],
  beaten: ["beaten", "已战胜", "已戰勝"],
  next: (level: number, name: string) => [
    `Next: level ${level} · ${name}`,
    `下一关：${level} 级 · ${name}`,
    `下一關：${level} 級 · ${name}`,
  ],
  topBeaten: [
    "You have beaten the strongest bot.",
    "你已战胜最强的机器人。",
    "你已戰勝最強的電腦。",
  ],
  ghost: ["Ghost", "幽灵", "幽靈"],
  ofEarlierGame: (name: string) => [
    `${name} played this earlier. Unrated.`,
    `这是 ${name} 之前的对局，不计等级分。`,
    `這是 ${name} 先前的對局，不計積分。`,
  ],
  seekLive: ["Look for a live opponent", "寻找在线对手", "尋找線上對手"],
});
