import { expect, test } from "vitest";
import { noted, spellsIn } from "./lead";

test("drawing level is no change of lead, and overtaking is", () => {
  const scores = [
    [0, 0],
    [10, 0],
    [10, 10],
    [20, 10],
    [20, 20],
    [20, 35],
  ];
  const spells = spellsIn(scores.map((scores, ms) => ({ ms, scores })));
  expect(spells.map(({ seat, from }) => [seat, from.ms])).toEqual([
    [0, 1],
    [1, 5],
  ]);
});

test("only new scores are noted, and never before the last ones", () => {
  const samples = [{ ms: 900, scores: [1, 0] }];
  expect(noted(samples, { ms: 2000, scores: [1, 0] })).toBe(samples);
  expect(noted(samples, { ms: 700, scores: [1, 1] })[1]).toEqual({ ms: 900, scores: [1, 1] });
});
