import { phrases } from "./phrases";

/** Phrases for announcing a tournament. */
export const text = phrases({
  description: ["Description (optional)", "简介（选填）", "簡介（選填）"],
  descriptionExample: [
    "Who it is for, and what there is to win",
    "谁可以参加，有什么奖励",
    "誰可以參加，有什麼獎勵",
  ],
  addToCalendar: ["Add to calendar", "添加到日历", "加入行事曆"],
  forWebsite: ["For a website", "用于网站", "用於網站"],
  embedCode: ["HTML to paste", "可粘贴的 HTML", "可貼上的 HTML"],
  embedNote: [
    "Visitors see the names and results live. The invite is not shown.",
    "访客可实时看到名字和成绩，看不到邀请。",
    "訪客可即時看到名字和成績，看不到邀請。",
  ],
  open: ["Open in tilerace", "在 tilerace 中打开", "在 tilerace 中開啟"],
});
