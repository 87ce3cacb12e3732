import { beforeEach, expect, test, vi } from "vitest";
import { UnansweredMoves } from "./unansweredMoves";

let sent: number[];
let moves: UnansweredMoves;

beforeEach(() => {
  vi.useFakeTimers().clearAllTimers();
  sent = [];
  moves = new UnansweredMoves(({ n }) => sent.push(n));
  for (const tile of [0, 2, 4]) moves.add(0, 5, [tile, tile + 1]);
});

test("moves go out in order without waiting for answers", () => {
  expect(sent).toEqual([5, 6, 7]);
});

test("only unanswered moves are sent again", () => {
  moves.answered(5);
  vi.advanceTimersByTime(1500);
  expect(sent.slice(3)).toEqual([6, 7]);
  moves.answered(7);
  vi.advanceTimersByTime(10_000);
  expect(sent).toHaveLength(5);
});

test("a snapshot settles the moves before its next number", () => {
  moves.catchUp(0, 7);
  expect(sent.slice(3)).toEqual([7]);
});

test.each([
  ["another game", 1, 5],
  ["a server that has lost earlier moves", 0, 3],
])("nothing is resent to %s", (_, game, nextN) => {
  moves.catchUp(game, nextN);
  expect([sent.length, moves.waiting]).toEqual([3, []]);
});
