import { expect, test } from "vitest";
import type { IceLimits, Meter } from "../protocol";
import { dangerOf, waitingIn } from "./battle";
import { isContested, leaderOf, leadingTeam, teamStandings, winningTeam } from "./progress";

function meterOf(iced: number, waiting: Meter["waiting"] = [], out = false): Meter {
  const cells = Array.from({ length: iced }, (_, column): [number, number] => [0, column]);
  return { seat: 0, iced: cells, waiting, shields: 0, out };
}

test("ice is ready from its own time on, and counts as danger before that", () => {
  const meter = meterOf(8, [
    [3, 1000],
    [4, 2500],
  ]);
  expect([999, 1000, 2500].map((ms) => waitingIn(meter, ms))).toEqual([0, 3, 7]);
  const dangers = [20, 21, 30, 31].map((knockout) => dangerOf(meter, { knockout } as IceLimits));
  expect(dangers).toEqual(["critical", "uneasy", "uneasy", "safe"]);
});

test("the least ice leads a battle, unless the battle has a goal", () => {
  const racers = [
    { score: 90, meter: meterOf(2, [[4, 0]]) },
    { score: 10, meter: meterOf(5) },
    { score: 99, meter: meterOf(0, [], true) },
  ];
  expect([leaderOf(racers), leaderOf(racers, true)]).toEqual([1, 0]);
});

test("nobody leads alone, when level, or when all have resigned", () => {
  const resigned = [3, 5].map((score) => ({ score, resigned: true }));
  const races = [[{ score: 4 }], [{ score: 4 }, { score: 4 }, { score: 1 }], resigned];
  expect(races.map((racers) => leaderOf(racers))).toEqual([null, null, null]);
});

const TEAMS = [0, 1, 1, 0];

test("a team keeps the points of a player who resigned", () => {
  const racers = [{ score: 50, resigned: true }, { score: 20 }, { score: 30 }, { score: 5 }];
  expect(teamStandings(racers, TEAMS).map(({ score }) => score)).toEqual([55, 50]);
  expect(leadingTeam(racers, TEAMS, false)).toBe(0);
});

test("in a battle, players who are still in count before ice", () => {
  const meters = [meterOf(20, [], true), meterOf(9), meterOf(8), meterOf(1)];
  const racers = meters.map((meter) => ({ score: 0, meter }));
  expect(teamStandings(racers, TEAMS).map(({ ice }) => ice)).toEqual([1, 17]);
  expect(leadingTeam(racers, TEAMS, false)).toBe(1);
});

test("a team wins by its shared place, and neither wins a draw", () => {
  expect([winningTeam([2, 1, 1, 2], TEAMS), winningTeam([1, 1, 1, 1], TEAMS)]).toEqual([1, null]);
});

test("a battle goes on only while two sides have a player in", () => {
  const racers = [true, false, false, true].map((out) => ({
    score: 0,
    meter: meterOf(0, [], out),
  }));
  expect(isContested(racers.slice(0, 2), [])).toBe(false);
  expect(isContested(racers, [])).toBe(true);
  expect(isContested(racers, [0, 1, 0, 1])).toBe(true);
  expect(isContested(racers, [0, 1, 1, 0])).toBe(false);
});
