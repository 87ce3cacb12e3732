import { expect, test } from "vitest";
import { weekOf } from "./days";
import { shareText } from "./shareText";

test("weeks are counted back from today, across a leap day", () => {
  const ends = (day: string) => weekOf(day, "2024-03-03").filter((_, at) => at % 6 === 0);
  expect(ends("2024-03-03")).toEqual(["2024-02-26", "2024-03-03"]);
  expect(ends("2024-02-26")).toEqual(["2024-02-26", "2024-03-03"]);
  expect(ends("2024-02-25")).toEqual(["2024-02-19", "2024-02-25"]);
});

const run = { score: 24, ms: 41_300, finished: true, pace: [2, 4, 1, 0, 4, 5, 7, 7] };
const own = { streak: 5, best_streak: 9, played: [], room: "r", run, place: 3, held: false };
const board = { game: "link", date: "2026-03-31", players: 120, own };

test("the shared text has the run, its pace, the place and the streak", () => {
  expect(shareText(board, run, true, "LINK").split("\n")).toEqual([
    "tilerace · Link · 2026-03-31",
    "24 pairs in 0:41.3",
    "▃▅▂▁▅▆██",
    "3rd of 120 · 5-day streak",
    "LINK",
  ]);
});

test("an earlier day's run with no move has no time, place or streak", () => {
  const idle = { score: 0, ms: 0, finished: false, pace: Array(8).fill(0) };
  const unplaced = { ...board, own: { ...own, place: null } };
  const lines = shareText(unplaced, idle, false, "LINK").split("\n");
  expect(lines.slice(1)).toEqual(["0 pairs", "▁▁▁▁▁▁▁▁", "LINK"]);
});
