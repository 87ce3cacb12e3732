import { expect, test } from "vitest";
import type { Playback, Replay } from "../protocol";
import { firstPicked, narrowed } from "./picking";

test("a viewer starts beside the winner, or the runner-up, or else sees the podium", () => {
  const replay = { places: [4, 2, 1, 3] };
  expect([0, 2, null].map((own) => firstPicked(replay, own))).toEqual([
    [0, 2],
    [2, 1],
    [2, 1, 3],
  ]);
});

test("picked seats are renumbered, and a resignation stays between the same moves", () => {
  const moves = [0, 1, 2, 1, 0].map((seat, ms) => ({ seat, ms }));
  const resignations = [
    { seat: 2, ms: 3, after_moves: 4 },
    { seat: 1, ms: 5, after_moves: 5 },
  ];
  const record = { moves, resignations, credits: [0, 0, 0], scores: [2, 2, 1], places: [1, 2, 3] };
  const whole = { players: ["Ada", "Bo", "Cy"], games: [record] } as unknown as Replay;
  const { replay, game } = narrowed(whole, { moves } as Playback, [2, 0]);
  expect(replay.players).toEqual(["Cy", "Ada"]);
  expect(game.moves).toEqual([
    { seat: 1, ms: 0 },
    { seat: 0, ms: 2 },
    { seat: 1, ms: 4 },
  ]);
  expect(replay.games[0]).toMatchObject({
    resignations: [{ seat: 0, ms: 3, after_moves: 2 }],
    scores: [1, 2],
    places: [3, 1],
  });
});
