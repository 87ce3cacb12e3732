import { expect, test } from "vitest";
import type { BestRun } from "../protocol";
import { beats, differenceText, scoreAt } from "./best";

const cleared = (ms: number) => ({ score: 24, ms, finished: true });
const scored = (score: number, ms = 1000) => ({ score, ms, finished: false });

test("the ghost has the score of its last move so far", () => {
  const best: BestRun = {
    ...scored(50),
    scores: [
      [400, 10],
      [1000, 50],
    ],
  };
  expect([0, 400, 999, 5000].map((ms) => scoreAt(best, ms))).toEqual([0, 10, 10, 50]);
});

test("runs rank by finish, then score, then time, and an equal run is no new best", () => {
  const ranked = [scored(5), scored(9, 2000), scored(9), cleared(9000), cleared(8000)];
  for (const [place, run] of ranked.entries())
    expect(ranked.map((other) => beats(run, other))).toEqual(ranked.map((_, at) => at < place));
});

test("a difference is in seconds or in score, and never mixes them", () => {
  expect(differenceText(cleared(8000), cleared(9250))).toBe("−1.25 s");
  expect(differenceText(scored(9), scored(5))).toBe("+4");
  expect(differenceText(scored(9), cleared(8000))).toBeNull();
});
