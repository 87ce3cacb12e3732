import { phrases } from "./phrases";
import { counted } from "./units";

/** Phrases for a format that does not suit the number of entrants. Null is an automatic number. */
export const text = phrases({
  notAsChosen: (changes: string[]) => [
    `With this number of entrants the format differs from the one chosen: ${changes.join("; ")}.`,
    `受参赛人数所限，赛制与所选不同：${changes.join("；")}。`,
    `受參賽人數所限，賽制與所選不同：${changes.join("；")}。`,
  ],
  changed: {
    rounds: (played: number | null, chosen: number) => [
      `${played ? counted(played, "round") : "an automatic number of rounds"} instead of ${chosen}`,
      `轮数由 ${chosen} 改为 ${played ?? "自动"}`,
      `輪數由 ${chosen} 改為 ${played ?? "自動"}`,
    ],
    groups: (played: number | null, chosen: number) => [
      `${played ? counted(played, "group") : "an automatic number of groups"} instead of ${chosen}`,
      `小组数由 ${chosen} 改为 ${played ?? "自动"}`,
      `小組數由 ${chosen} 改為 ${played ?? "自動"}`,
    ],
    advance: (played: number, chosen: number) => [
      `${played} of each group in the playoff instead of ${chosen}`,
      `每组晋级人数由 ${chosen} 改为 ${played}`,
      `每組晉級人數由 ${chosen} 改為 ${played}`,
    ],
    noThirdPlace: ["no match for third place", "不设季军赛", "不設季軍賽"],
  },
});
