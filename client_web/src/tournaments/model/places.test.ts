import { expect, test } from "vitest";
import type { StandingRow } from "../../protocol";
import { decidingTieBreak } from "./places";

const level = { rank: 2, points: 1, wins: 1, draws: 0, losses: 1 };
const line = (direct: number, games: number, more = {}) =>
  ({ ...level, tiebreaks: { direct, games }, ...more }) as StandingRow;

test.each([
  ["direct", line(1, 1), line(0, 3)],
  ["games", line(1, 3), line(1, 2)],
  ["seed", line(1, 3), line(1, 3)],
  [null, line(1, 3, { points: 2 }), line(0, 3)],
  [null, line(1, 3), line(0, 3, { rank: null })],
  [null, line(0, 0, { wins: 0, losses: 0 }), line(0, 0)],
])("a tie is settled by %s", (decider, upper, lower) => {
  expect(decidingTieBreak(upper, lower)).toBe(decider);
});
