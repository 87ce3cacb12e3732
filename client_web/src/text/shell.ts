import { phrases } from "./phrases";

export const text = phrases({
  home: ["Home", "首页", "首頁"],
  play: ["Play", "开始玩", "開始玩"],
  leaderboard: ["Leaderboard", "排行榜", "排行榜"],
  loading: ["Loading…", "加载中…", "載入中…"],
  notLoaded: ["This page could not be loaded.", "页面加载失败。", "頁面載入失敗。"],
  tryAgain: ["Try again", "重试", "再試一次"],
  reconnecting: ["Reconnecting…", "正在重新连接…", "正在重新連線…"],
  joining: ["Joining the room…", "正在进入房间…", "正在進入房間…"],
  playHere: ["Play here instead", "改在这里玩", "改在這裡玩"],
  raceYourself: [
    "To race yourself, open the invite in a private window.",
    "想和自己对战，请在无痕窗口中打开邀请链接。",
    "想和自己對戰，請用無痕視窗開啟邀請連結。",
  ],
});
