import { expect, test } from "vitest";
import { leadPeriods, withSample } from "./lead";

test("drawing level is no change of lead, and overtaking is", () => {
  const scores = [
    [0, 0],
    [10, 0],
    [10, 10],
    [20, 10],
    [20, 20],
    [20, 35],
  ];
  const periods = leadPeriods(scores.map((scores, ms) => ({ ms, scores })));
  expect(periods.map(({ seat, from }) => [seat, from.ms])).toEqual([
    [0, 1],
    [1, 5],
  ]);
});

test("only new scores are recorded, and never with an earlier time than the last", () => {
  const samples = [{ ms: 900, scores: [1, 0] }];
  expect(withSample(samples, { ms: 2000, scores: [1, 0] })).toBe(samples);
  expect(withSample(samples, { ms: 700, scores: [1, 1] })[1]).toEqual({ ms: 900, scores: [1, 1] });
});
