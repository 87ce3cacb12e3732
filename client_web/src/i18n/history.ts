import { phrases } from "./phrases";

export const text = phrases({
  history: ["History", "对局记录", "對局紀錄"],
  results: { won: ["Won", "胜", "勝"], lost: ["Lost", "负", "敗"], drawn: ["Drew", "平", "和"] },
  kinds: {
    rated: ["Rated", "计分", "計分"],
    tournament: ["Event", "赛事", "賽事"],
    room: ["Unrated", "不计分", "不計分"],
    bot: ["Against bots", "人机对战", "挑戰電腦"],
    ghost: ["Against a ghost", "挑战幽灵", "挑戰幽靈"],
    solo: ["Solo", "单人", "單人"],
    daily: ["Daily board", "每日棋盘", "每日棋盤"],
    practice: ["Daily board, practice", "每日棋盘练习", "每日棋盤練習"],
  },
  erased: ["A former player", "已注销的玩家", "已刪除的玩家"],
  bot: (level: number) => [`Bot, level ${level}`, `机器人（${level} 级）`, `電腦（${level} 級）`],
  private: ["Hidden from other people", "其他人看不到", "其他人看不到"],
  replay: ["Replay", "回放", "重播"],
  analysis: ["Analysis", "分析", "分析"],
  noReplay: {
    secret: ["Replay when the day ends", "当天结束后可看回放", "當天結束後可看重播"],
    expired: ["Replay expired", "回放已过期", "重播已過期"],
  },
});
