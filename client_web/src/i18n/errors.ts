import type { ErrorCode } from "../protocol";
import { type Phrase, phrases } from "./phrases";

export const errors = phrases<Record<ErrorCode, Phrase>>({
  bad_message: [
    "The server did not understand that. Try reloading the page.",
    "服务器无法处理这个请求，请刷新页面后再试。",
    "伺服器無法處理這個要求，請重新整理頁面後再試。",
  ],
  bad_name: [
    "A name needs 1 to 24 visible characters.",
    "昵称须为 1 到 24 个可见字符。",
    "暱稱須為 1 到 24 個可見字元。",
  ],
  bad_settings: [
    "No game can be dealt with those settings.",
    "按这样的设置无法开局。",
    "這樣的設定無法開局。",
  ],
  out_of_place: [
    "That is not possible right now.",
    "现在无法进行这个操作。",
    "現在無法進行這個操作。",
  ],
  out_of_order: [
    "A move was delayed, and is being sent again.",
    "有一步延迟了，正在重新发送。",
    "有一步延遲了，正在重新傳送。",
  ],
  no_such_room: [
    "This room has closed, or the link is wrong.",
    "房间已关闭，或者链接有误。",
    "房間已關閉，或是連結有誤。",
  ],
  not_host: ["Only the host can change that.", "只有房主可以修改。", "只有房主可以修改。"],
  not_seated: [
    "Only a seated player can do that.",
    "只有入座的玩家可以这样做。",
    "只有入座的玩家可以這麼做。",
  ],
  room_full: ["There are not enough seats.", "座位不够了。", "座位不夠了。"],
  no_hints: ["You have no hints left.", "提示已经用完了。", "提示已經用完了。"],
  seat_taken_over: [
    "You are now playing from another tab or device.",
    "你已在另一个标签页或设备上继续游戏。",
    "你已在另一個分頁或裝置上繼續遊戲。",
  ],
  rate_limited: [
    "Too many tries from you or your network. Wait a little, then try again.",
    "你或你所在的网络操作过于频繁，请稍后再试。",
    "你或你所在的網路操作太頻繁，請稍後再試。",
  ],
  server_full: [
    "The server is full. Try again in a moment.",
    "服务器已满，请稍后再试。",
    "伺服器已滿，請稍後再試。",
  ],
  banned: [
    "The operator of this server has banned you.",
    "你已被本服务器的管理员封禁。",
    "你已被本伺服器的管理員停權。",
  ],
  unavailable: [
    "The server cannot do that right now. Try again in a moment.",
    "服务器暂时无法处理，请稍后再试。",
    "伺服器暫時無法處理，請稍後再試。",
  ],
  upgrading: [
    "An upgrade is in progress. Try again in a few minutes.",
    "服务器正在升级，请几分钟后再试。",
    "伺服器正在升級，請幾分鐘後再試。",
  ],
  already_playing: [
    "You are still in a rated match. Finish or resign it first.",
    "你还有一场计分对局没有结束，请先完成或认输。",
    "你還有一場計分對局沒有結束，請先完成或認輸。",
  ],
  no_show: ["Your opponent did not come.", "对手没有到场。", "對手沒有到場。"],
  bad_key: [
    "This link is wrong, or has been revoked.",
    "这个链接有误，或者已被撤销。",
    "這個連結有誤，或是已被撤銷。",
  ],
  bad_file: ["That file cannot be read.", "无法读取这个文件。", "無法讀取這個檔案。"],
  too_large: ["That file is too large.", "文件太大了。", "檔案太大了。"],
  no_such_event: [
    "This event has been deleted, or the link is wrong.",
    "赛事已被删除，或者链接有误。",
    "賽事已被刪除，或是連結有誤。",
  ],
  not_invited: [
    "Signing up needs the event’s invite link or code.",
    "报名需要赛事的邀请链接或邀请码。",
    "報名需要賽事的邀請連結或邀請碼。",
  ],
  already_entered: [
    "You already play in this event under another name.",
    "你已经用另一个名字参加了这场赛事。",
    "你已經用另一個名字參加了這場賽事。",
  ],
  event_full: ["This event has no room for so many.", "赛事的名额不够了。", "賽事的名額不夠了。"],
  entry_closed: [
    "This event takes no more entrants.",
    "赛事已不再接受报名。",
    "賽事已不再接受報名。",
  ],
  cannot_start: [
    "There are too few entrants to start.",
    "人数不足，无法开赛。",
    "人數不足，無法開賽。",
  ],
  no_such_club: [
    "This club is gone, or the link is wrong.",
    "俱乐部已不存在，或者链接有误。",
    "社團已不存在，或是連結有誤。",
  ],
  club_full: ["That is past a club's limit.", "超出了俱乐部的上限。", "超出了社團的上限。"],
  club_hidden: [
    "This server's operator keeps this club off the public list.",
    "服务器管理员不允许公开这个俱乐部。",
    "伺服器管理員不允許公開這個社團。",
  ],
  not_now: [
    "That is not possible at this point of the event.",
    "赛事的当前阶段无法进行这个操作。",
    "賽事目前的階段無法進行這個操作。",
  ],
  removed: [
    "The host has removed you from this room.",
    "你已被房主移出房间。",
    "你已被房主移出房間。",
  ],
});

/** A newer server may send codes that are not listed here. */
export function errorText(code: ErrorCode): string {
  return errors[code] ?? errors.unavailable;
}
