import { phrases } from "./phrases";

export const text = phrases({
  seeking: ["Looking for an opponent…", "正在寻找对手…", "正在尋找對手…"],
  found: ["Opponent found", "找到对手了", "找到對手了"],
  starting: [
    "The race starts when both of you are here.",
    "双方到齐后立即开始。",
    "雙方到齊後立刻開始。",
  ],
  waited: ["Time waited", "已等待", "已等待"],
  waiting: (count: number) =>
    count > 1
      ? [`${count} players are waiting.`, `有 ${count} 人正在等待。`, `有 ${count} 人正在等待。`]
      : ["You are first in the queue.", "你排在第一位。", "你排在第一位。"],
  recordingOffer: (name: string, rating: number) => [
    `No opponent yet. Keep waiting, or race the ghost of an earlier game by ${name} (${rating}). It is unrated.`,
    `暂时没有对手。可以继续等待，也可以挑战 ${name}（${rating}）之前对局的幽灵（不计等级分）。`,
    `暫時沒有對手。可以繼續等待，也可以挑戰 ${name}（${rating}）先前對局的幽靈（不計積分）。`,
  ],
  raceRecording: ["Race the ghost", "挑战幽灵", "挑戰幽靈"],
  botOffer: [
    "No opponent yet. Keep waiting, or play an unrated game against a bot.",
    "暂时没有对手。可以继续等待，也可以先和机器人来一局（不计等级分）。",
    "暫時沒有對手。可以繼續等待，也可以先和電腦玩一局（不計積分）。",
  ],
});
