import { phrases } from "./phrases";

export const text = phrases({
  result: ["Result", "比赛结果", "比賽結果"],
  endedByServer: [
    "The server ended the match before it was decided.",
    "比赛未分胜负，已被服务器终止。",
    "比賽未分勝負，已被伺服器終止。",
  ],
  scoresOfGame: (number: number) => [
    `Scores of game ${number}`,
    `第 ${number} 局的得分`,
    `第 ${number} 局的得分`,
  ],
  doesNotCount: ["This match does not count", "这场比赛不计入成绩", "這場比賽不計入成績"],
  overruled: ["Decided by the host", "由主办人裁定", "由主辦人裁定"],
  walkover: ["Decided by forfeit", "因弃权判定胜负", "因棄權判定勝負"],
  arenaEndsIn: (time: string) => [
    `Arena: ${time} left`,
    `竞技场剩余 ${time}`,
    `競技場剩餘 ${time}`,
  ],
  yourRating: ["Your rating", "你的等级分", "你的積分"],
  playAgain: ["Play again", "再匹配一局", "再配對一局"],
  rematch: ["Rematch", "再来一局", "再來一局"],
  unratedRematch: ["Rematch, unrated", "再战（不计分）", "再戰（不計分）"],
  waiting: ["Waiting for the others…", "等待其他玩家…", "等待其他玩家…"],
  startsAnyway: [
    "After 20 seconds the rematch opens without those who have not.",
    "20 秒后将直接进入下一场，不再等待未回应的玩家。",
    "20 秒後將直接進入下一場，不再等待未回應的玩家。",
  ],
  goToRematch: ["Go to the rematch", "前往下一场", "前往下一場"],
  backToTournament: ["Back to the event", "返回赛事", "返回賽事"],
  newRoom: ["New room", "新建房间", "建立新房間"],
  news: {
    wants: (name: string) => [
      `${name} wants a rematch.`,
      `${name} 想再来一局。`,
      `${name} 想再來一局。`,
    ],
    left: (name: string) => [`${name} has left.`, `${name} 已离开。`, `${name} 已離開。`],
    undecided: (name: string) => [
      `${name} has not answered.`,
      `${name} 还没有回应。`,
      `${name} 還沒有回應。`,
    ],
    away: (name: string) => [`${name} is away.`, `${name} 暂时离线。`, `${name} 暫時離線。`],
  },
  fair: ["Check that it was fair", "验证比赛是否公平", "驗證比賽是否公平"],
  commitment: ["Sealed before the game as", "开局前公布的校验码", "開局前公布的驗證碼"],
  sameSeal: [
    "✓ The seal is the one that this page saw before the game.",
    "✓ 校验码与本页开局前看到的一致。",
    "✓ 驗證碼與本頁開局前看到的一致。",
  ],
  otherSeal: [
    "✗ The seal is not the one that this page saw before the game.",
    "✗ 校验码与本页开局前看到的不一致。",
    "✗ 驗證碼與本頁開局前看到的不一致。",
  ],
  seed: ["Seed", "种子", "種子"],
  verify: [
    "To check every move offline, with tilerace installed",
    "安装 tilerace 后，可离线核对每一步",
    "安裝 tilerace 後，可離線核對每一步",
  ],
  chosenSeed: ["Seed, known before the game", "种子（赛前已指定）", "種子（賽前已指定）"],
  ofGame: (number: number) => [`Game ${number}`, `第 ${number} 局`, `第 ${number} 局`],
  proves: [
    "If the seal has not changed, that command proves that everyone had the same tiles and that the scores follow from the moves. It cannot prove that the seed was random, that the times are true, or that nobody had help.",
    "只要校验码没有变，这条命令就能证明所有人拿到的方块相同，得分与操作相符；但无法证明种子是随机的、计时准确，或者没有人借助外力。",
    "只要驗證碼沒有變，這道指令就能證明所有人拿到的方塊相同，得分與操作相符；但無法證明種子是隨機的、計時準確，或是沒有人借助外力。",
  ],
  replay: ["Watch replay", "看回放", "看重播"],
  analysis: ["Analysis", "看分析", "看分析"],
});
