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
  notMe: ["Not me", "不是我", "不是我"],
  startAsNewGuest: ["Start as a new guest", "换成新游客", "換成新訪客"],
  forgetting: (name: string) => [
    `This browser will forget ${name}. Without a device link, that name and its ratings cannot be brought back.`,
    `这个浏览器将不再记住“${name}”。如果没有保存设备链接，这个身份和等级分就无法找回。`,
    `這個瀏覽器將不再記住「${name}」。如果沒有保存裝置連結，這個身分和積分就無法找回。`,
  ],
});
