import type { Reason } from "../protocol";
import { type Phrase, phrases } from "./phrases";

const reasons: Record<Reason, Phrase> = {
  same_tile: ["Pick two different tiles.", "请选两个不同的方块。", "請選兩個不同的方塊。"],
  no_tile: [
    "One of those tiles has already gone.",
    "其中一个方块已经消除了。",
    "其中一個方塊已經消除了。",
  ],
  not_adjacent: [
    "Those tiles are no longer side by side.",
    "这两个方块已经不相邻了。",
    "這兩個方塊已經不相鄰了。",
  ],
  no_run: ["That swap makes no line of three.", "这样交换连不成三个。", "這樣交換連不成三個。"],
  not_alike: ["Those patterns differ.", "图案不一样。", "圖案不一樣。"],
  no_path: [
    "No path with at most two turns joins them.",
    "转两个弯以内连不上。",
    "轉兩個彎以內連不起來。",
  ],
  too_late: ["The game was already over.", "本局已经结束了。", "本局已經結束了。"],
  not_racing: ["You have finished.", "你已经完成了。", "你已經完成了。"],
};

export const text = phrases({
  reasons,
  tileAt: (name: string, row: number, column: number) => [
    `${name}, row ${row}, column ${column}`,
    `${name}，第 ${row} 行，第 ${column} 列`,
    `${name}，第 ${row} 列，第 ${column} 欄`,
  ],
});
