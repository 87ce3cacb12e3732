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
  games: ["Games", "场次", "場次"],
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
  unrated: ["No rated games yet.", "还没有计分对局。", "還沒有計分對局。"],
  history: ["History", "对局记录", "對局紀錄"],
  matches: (count: number) => [counted(count, "game"), `共 ${count} 场`, `共 ${count} 場`],
  noMatches: ["No games to show yet.", "还没有可显示的对局。", "還沒有可顯示的對局。"],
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
    `The rating went from ${from} to ${to} in ${counted(games, "game")}.`,
    `${games} 场比赛，等级分从 ${from} 变为 ${to}。`,
    `${games} 場比賽，積分從 ${from} 變為 ${to}。`,
  ],

  devices: ["Your other devices", "其他设备", "其他裝置"],
  devicesPitch: [
    "Your name and ratings live in this browser. A private link carries them to another device, or brings them back if this one forgets.",
    "你的昵称和等级分跟随这个浏览器。用私密链接可以把它们带到其他设备，浏览器数据丢失时也能找回。",
    "你的暱稱和積分跟著這個瀏覽器。用私密連結可以把它們帶到其他裝置，瀏覽器資料遺失時也能找回。",
  ],
  showLink: ["Show a device link", "显示设备链接", "顯示裝置連結"],
  hideLink: ["Hide the link", "隐藏链接", "隱藏連結"],
  deviceLink: ["Device link", "设备链接", "裝置連結"],
  deviceQr: ["QR code of the device link", "设备链接二维码", "裝置連結 QR 碼"],
  keepPrivate: [
    "Keep it private: whoever has this link can play as you.",
    "请勿外传：拿到这个链接的人都能以你的身份游戏。",
    "請勿外流：拿到這個連結的人都能用你的身分玩。",
  ],
  revoke: ["Revoke all links", "撤销所有链接", "撤銷所有連結"],
  revoking: [
    "Every link stops working, and other devices that used one become new guests. This device stays you.",
    "所有链接都会失效，用过链接的其他设备会变成新游客。这台设备不受影响。",
    "所有連結都會失效，用過連結的其他裝置會變成新訪客。這台裝置不受影響。",
  ],
  revokeNow: ["Revoke them", "确定撤销", "確定撤銷"],
  revoked: ["All device links are revoked.", "所有设备链接已撤销。", "所有裝置連結已撤銷。"],
  offer: ["Use this device link?", "要使用这个设备链接吗？", "要使用這個裝置連結嗎？"],
  replacing: (name: string) => [
    `This browser plays as ${name}. It will forget that guest, and play as the one who made the link. Go on only if that was you.`,
    `这个浏览器目前的身份是“${name}”，继续后会换成生成链接的那个身份。请确认链接是你自己生成的。`,
    `這個瀏覽器目前的身分是「${name}」，繼續後會換成產生連結的那個身分。請確認連結是你自己產生的。`,
  ],
  losingRatings: (name: string) => [
    `${name} has ratings, which will be lost unless you have kept a device link for them.`,
    `“${name}”已有等级分，如果没有保存它的设备链接，将无法找回。`,
    `「${name}」已有積分，如果沒有保存它的裝置連結，將無法找回。`,
  ],
  become: ["Use the link", "使用链接", "使用連結"],
  became: (name: string) => [
    `You now play as ${name}.`,
    `你现在的身份是“${name}”。`,
    `你現在的身分是「${name}」。`,
  ],
});
