import { phrases } from "./phrases";
import { counted, nth } from "./units";

export const text = phrases({
  massRace: ["Mass race", "多人竞速", "多人競速"],
  joinAt: ["Scan, or type the code at", "扫码，或在这里输入邀请码：", "掃描，或在這裡輸入邀請碼："],
  playerList: ["Players", "玩家", "玩家"],
  nobodyYet: [
    "Names appear here as players join.",
    "玩家加入后，名字会出现在这里。",
    "玩家加入後，名字會出現在這裡。",
  ],
  full: ["The room is full.", "房间已满。", "房間已滿。"],
  start: ["Start the race", "开始比赛", "開始比賽"],
  game: ["Game", "游戏", "遊戲"],
  board: ["Board", "棋盘", "棋盤"],
  custom: ["Custom", "自定义", "自訂"],
  playToo: ["I play too", "我也参赛", "我也參賽"],
  openProjector: ["Open a projector window", "打开投影窗口", "開啟投影視窗"],
  moreSettings: ["More settings", "更多设置", "更多設定"],
  cramped: (count: number) => [
    `The tiles will be small on ${counted(count, "screen")}. A smaller board would be fairer.`,
    `在 ${count} 台设备上方块会很小，换个小一点的棋盘更公平。`,
    `在 ${count} 台裝置上方塊會很小，換個小一點的棋盤比較公平。`,
  ],

  askName: ["What is your name?", "你叫什么名字？", "你叫什麼名字？"],
  thatsMe: ["That's me", "就叫这个", "就叫這個"],
  youAreIn: ["You're in!", "你已加入！", "你已加入！"],
  changeName: ["Change my name", "改名字", "改名字"],
  hostStarts: ["The host starts the race.", "等待房主开始比赛。", "等待房主開始比賽。"],
  startsSoon: ["The race starts in a moment.", "比赛即将开始。", "比賽即將開始。"],
  nextRaceIsYours: [
    "This race began without you. You are in the next one.",
    "这一场已经开始，你将参加下一场。",
    "這一場已經開始，你將參加下一場。",
  ],

  yourPlace: ["Your place", "你的名次", "你的名次"],
  place: (place: number) => [nth(place), `第 ${place} 名`, `第 ${place} 名`],
  outOf: (players: number) => [`of ${players}`, `共 ${players} 人`, `共 ${players} 人`],
  youFinished: ["You finished!", "你完成了！", "你完成了！"],
  youStopped: ["You have stopped", "你已退出本场", "你已退出本場"],
  stillRacing: (count: number) => [
    `${count} still racing`,
    `还有 ${count} 人在比赛`,
    `還有 ${count} 人在比賽`,
  ],

  finishedOf: (finished: number, players: number) => [
    `${finished} of ${players} finished`,
    `${finished} / ${players} 人完成`,
    `${finished} / ${players} 人完成`,
  ],
  ranking: ["The front of the race", "领先的玩家", "領先的玩家"],
  stop: ["End the race", "结束比赛", "結束比賽"],
  stopNow: ["End it now", "立即结束", "立即結束"],
  stopping: [
    "Everyone is placed as they stand now.",
    "所有人将按现在的进度排名。",
    "所有人將依現在的進度排名。",
  ],
  fullScreen: ["Full screen", "全屏", "全螢幕"],

  podium: ["Podium", "领奖台", "頒獎台"],
  places: ["Everyone's place", "全部名次", "全部名次"],
  raceAgain: ["Race again", "再比一场", "再比一場"],
  goToNext: ["Go to the next race", "前往下一场", "前往下一場"],
  stayForNext: [
    "Stay here: the host can take everyone to another race.",
    "请留在这里，房主可以带大家再比一场。",
    "請留在這裡，房主可以帶大家再比一場。",
  ],
});
