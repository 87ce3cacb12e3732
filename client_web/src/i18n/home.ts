import { phrases } from "./phrases";

export const text = phrases({
  sameBoard: ["Same board.", "同一副棋盘，", "同一副棋盤，"],
  whoIsFaster: ["Who is faster?", "看谁更快！", "看誰比較快！"],
  pitch: [
    "Race a stranger, a friend or a bot. Nobody has to sign up.",
    "和网友、好友或机器人比一场，无需注册。",
    "和網友、朋友或電腦比一場，不用註冊。",
  ],
  quickMatch: ["Quick match", "快速匹配", "快速配對"],
  invite: ["Invite a friend", "邀请好友", "邀請朋友"],
  playBot: ["Play a bot", "人机对战", "挑戰電腦"],
  daily: ["Daily board", "每日棋盘", "每日棋盤"],
  dailyPitch: ["New each day", "每天更新", "每天更新"],
  streak: (days: number) => [`${days}-day streak`, `连续 ${days} 天`, `連續 ${days} 天`],
  playedToday: ["Played today", "今天已完成", "今天已完成"],
  solo: ["Solo", "单人", "單人"],
  soloPitch: ["Beat your best", "刷新个人纪录", "刷新個人紀錄"],
  lastGames: ["Your last games", "最近对局", "最近對局"],
  playingNow: ["Playing now", "正在对战", "正在對戰"],
  nextTournament: ["Next tournament", "下一场赛事", "下一場賽事"],
  underWay: ["Under way", "进行中", "進行中"],
  notStarted: ["Not started yet", "尚未开始", "尚未開始"],
  see: ["Open", "查看", "查看"],
  seeAll: ["See all", "全部", "全部"],
  notMe: ["Not me", "不是我", "不是我"],
  startAsNewGuest: ["Start as a new guest", "换成新游客", "換成新訪客"],
  forgetting: (name: string) => [
    `This browser will forget ${name}. Without a device link, that name and its ratings cannot be brought back.`,
    `这个浏览器将不再记住“${name}”。如果没有保存设备链接，这个身份和等级分就无法找回。`,
    `這個瀏覽器將不再記住「${name}」。如果沒有保存裝置連結，這個身分和積分就無法找回。`,
  ],
});
