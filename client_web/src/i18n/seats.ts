import { phrases } from "./phrases";

/** The bar that leads back to a guest's rooms and tournaments. */
export const text = phrases({
  called: ["▶ Your match is ready", "▶ 轮到你上场了", "▶ 輪到你上場了"],
  yourRoom: ["Your room", "你的房间", "你的房間"],
  backTo: {
    lobby: ["Back to your room", "返回你的房间", "返回你的房間"],
    match: ["Back to your match", "返回你的比赛", "返回你的比賽"],
    result: ["Back to the result", "返回比赛结果", "返回比賽結果"],
  },
  elsewhere: [
    "Open in another tab or on another device",
    "已在其他标签页或设备上打开",
    "已在其他分頁或裝置上開啟",
  ],
  leave: ["Leave the room", "离开房间", "離開房間"],
  revoked: [
    "This device was removed, or its link was revoked, so you now play as a new guest.",
    "这台设备已被移除，或所用的链接已被撤销，你现在是新游客。",
    "這台裝置已被移除，或所用的連結已被撤銷，你現在是新訪客。",
  ],
  notice: ["Notice", "公告", "公告"],
  understood: ["Got it", "知道了", "知道了"],
});
