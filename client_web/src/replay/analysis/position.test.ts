import { expect, test } from "vitest";
import type { CostlyPosition } from "../../protocol";
import { type FlatMove, optionFor, verdictOn } from "./position";

const position: CostlyPosition = {
  number: 0,
  think_ms: 900,
  loss: 30,
  board: { rows: [], ids: [] },
  played: [2, 1, 2, 0],
  options: [
    { move: [0, 0, 0, 1], points: 40, loss: 0 },
    { move: [3, 0, 3, 1], points: 40, loss: 0 },
    { move: [0, 1, 0, 0], points: 30, loss: 10 },
    { move: [2, 0, 2, 1], points: 10, loss: 30 },
    { move: [4, 0, 4, 1], points: 10, loss: 30 },
  ],
};

test.each<[FlatMove, string | undefined]>([
  [[0, 0, 0, 1], "best"],
  [[3, 1, 3, 0], "best"],
  [[0, 1, 0, 0], "better"],
  [[2, 0, 2, 1], "same"],
  [[4, 1, 4, 0], "noBetter"],
  [[5, 0, 5, 1], undefined],
])("a try of %j is judged %s", (move, verdict) => {
  const tried = optionFor(position, move);
  expect(tried && verdictOn(position, tried)).toBe(verdict);
});
