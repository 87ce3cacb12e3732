import { expect, test } from "vitest";
import type { Explanation, Finish, Outcome, Seat, Settings } from "../protocol";
import { explainGame, explainMatch, type PlayedMatch } from "./explanation";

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

function explained(battle: boolean, scores: number[], explanation: Explanation): string[] {
  const match = matchOf([], scores);
  match.settings = { ...match.settings, rules: { game: "match3", battle } } as Settings;
  return explainGame(match, { outcome: "won", scores, explanation });
}

const finish = (
  seat: number,
  status: Finish["status"],
  ahead_by: Finish["ahead_by"],
  ms = 0,
  ice = 0,
): Finish => ({ seat, status, ahead_by, ms, ice });

test("a battle says who was knocked out, and what ranks those who were not", () => {
  const [winner, loser] = [finish(1, "played", "survived"), finish(0, "knocked_out", null, 65_300)];
  const knockout = (...ranking: Finish[]) =>
    explained(true, [90, 10, 5], { ending: "knockout", ranking, teams: [] });
  expect(knockout(winner, loser)).toEqual(["P0 was knocked out at 1:05.3."]);
  expect(knockout(winner, finish(2, "knocked_out", "out_later", 70_000), loser)).toEqual([
    "P1 was the last one in, after 1:10.0.",
    "Players who are out rank by how long they lasted.",
  ]);
  const ranking = [finish(1, "played", "less_ice", 0, 4), finish(0, "played", null, 0, 9)];
  expect(explained(true, [90, 10], { ending: "time", ranking, teams: [] })).toEqual([
    "The time ran out.",
    "P1 had less ice than P0: 4 against 9.",
  ]);
});

test("a team game is explained by the teams' totals", () => {
  const ranking = [1, 3, 0, 2].map((seat) => finish(seat, "played", null));
  const teams = [
    { ...finish(1, "played", "score"), team: 1, score: 70 },
    { ...finish(0, "played", null), team: 0, score: 65 },
  ];
  expect(explained(false, [60, 40, 5, 30], { ending: "time", ranking, teams })).toEqual([
    "The time ran out.",
    "Team Moon had 70 points, and Team Sun 65 points.",
  ]);
});

test("a mass race in which nobody moved was not ended by the server", () => {
  const match = { ...matchOf(["void"], [0, 0]), settings: { seats: 200 } as Settings };
  expect(explainMatch(match, { outcome: "void", places: [1, 1] })).toEqual([
    "The race ended before anyone had scored.",
  ]);
});
