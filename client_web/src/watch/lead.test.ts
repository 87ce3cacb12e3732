import { expect, test } from "vitest";
import type { IceLimits, Meter } from "../protocol";
import { knockoutsIn, leadPeriods, sampleOf, withSample } from "./lead";

const PLAIN = { goal_score: null, ice_limits: null };
const BATTLE = { goal_score: null, ice_limits: { knockout: 20 } as IceLimits };

const scored = (ms: number, scores: number[], teams: number[] = []) =>
  sampleOf(
    ms,
    scores.map((score) => ({ score })),
    teams,
    PLAIN,
  );

function fighter(score: number, waiting: number, out = false) {
  const meter: Meter = { seat: 0, waiting: [[waiting, 0]], iced: [], shields: 0, out };
  return { score, meter };
}

test("drawing level is no change of lead, and overtaking is", () => {
  const scores = [
    [0, 0],
    [10, 0],
    [10, 10],
    [20, 10],
    [20, 20],
    [20, 35],
  ];
  const periods = leadPeriods(scores.map((scores, ms) => scored(ms, scores)));
  expect(periods.map(({ side, from }) => [side, from.ms])).toEqual([
    [0, 1],
    [1, 5],
  ]);
});

test("only new scores are recorded, and never with an earlier time than the last", () => {
  const samples = [scored(900, [1, 0])];
  expect(withSample(samples, scored(2000, [1, 0]))).toBe(samples);
  expect(withSample(samples, scored(700, [1, 1]))[1]).toEqual(scored(900, [1, 1]));
});

test("the team with the larger sum leads, though the best player is in the other", () => {
  expect(scored(0, [50, 30, 30, 0], [0, 1, 1, 0])).toMatchObject({
    strengths: [50, 60],
    leader: 1,
  });
});

test("ice decides the lead of a battle, unless it has a goal", () => {
  const racers = [fighter(30, 9), fighter(10, 2)];
  expect(sampleOf(0, racers, [], BATTLE)).toMatchObject({ strengths: [11, 18], leader: 1 });
  const withGoal = { ...BATTLE, goal_score: 48 };
  expect(sampleOf(0, racers, [], withGoal)).toMatchObject({ strengths: [30, 10], leader: 0 });
});

test("a knockout is marked once, for its team, unless it came before the first sample", () => {
  const samples = [[3], [3], [3, 0], [3, 0], [3, 0, 1]].map((out, ms) => {
    const racers = [0, 1, 2, 3].map((seat) => fighter(0, ms, out.includes(seat)));
    return sampleOf(ms, racers, [0, 1, 0, 1], BATTLE);
  });
  expect(knockoutsIn(samples).map(({ side, from }) => [side, from.ms])).toEqual([
    [0, 2],
    [1, 4],
  ]);
});
