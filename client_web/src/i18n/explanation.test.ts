import { expect, test } from "vitest";
import type { Outcome, Seat, Settings } from "../protocol";
import { explainMatch, type PlayedMatch } from "./explanation";

function matchOf(outcomes: Outcome[], wins: number[], first_to = 1): PlayedMatch {
  const seats = wins.map((_, seat) => ({ player: { name: `P${seat}` } }) as Seat);
  const games = outcomes.map((outcome) => ({ outcome, scores: wins, explanation: null }));
  return { settings: { first_to } as Settings, seats, games, wins };
}

test("one idle game is not why a match was void", () => {
  const result = { outcome: "void", places: [1, 1] } as const;
  expect(explainMatch(matchOf(["void"], [0, 0]), result)).toEqual([
    "The server ended the match before it was decided.",
  ]);
  expect(explainMatch(matchOf(["drawn", "void", "void"], [0, 0]), result)).toEqual([
    "Nobody moved in two games.",
  ]);
});

test("a series says what ended it, and what ranks equal wins", () => {
  const won = matchOf(["won", "won"], [0, 2, 0], 2);
  expect(explainMatch(won, { outcome: "won", places: [3, 1, 2] })).toEqual([
    "P1 was the first to win 2 games.",
    "Equal wins are ranked by the last game.",
  ]);
  const drawn = matchOf(["drawn", "drawn", "drawn"], [0, 0]);
  expect(explainMatch(drawn, { outcome: "drawn", places: [1, 1] })).toEqual([
    "Three games were drawn, which ends a match.",
  ]);
  const solo = matchOf(["won", "ended"], [1], 2);
  expect(explainMatch(solo, { outcome: "ended", places: [1] })).toEqual(["Finished 1 of 2 games."]);
});
