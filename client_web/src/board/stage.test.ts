import { beforeEach, expect, test, vi } from "vitest";
import { boardFrom } from "../model/board";
import type { Step } from "../protocol";
import { Stage } from "./stage";

const board = boardFrom({ rows: ["1"], ids: [0] });
const shown = (stage: Stage) => stage.scene.value.board.tiles.map(({ id }) => id);
const cascade = (length: number): Step[] =>
  Array.from({ length }, (_, index) => ({
    kind: "cascade",
    groups: [{ cells: [[0, 0]], points: 10 }],
    added: [[index + 1, 0, 0, "2"]],
  }));

beforeEach(() => {
  vi.useFakeTimers();
});

test("a cascade clears and refills one step at a time", () => {
  const stage = new Stage(board, () => false);
  stage.play(cascade(2));
  const seen = [0, 160, 200, 160].map((ms) => {
    vi.advanceTimersByTime(ms);
    return shown(stage);
  });
  expect(seen).toEqual([[], [1], [], [2]]);
});

test("a touch hurries the rest of a cascade", () => {
  const stage = new Stage(board, () => false);
  stage.play(cascade(4));
  stage.hurry();
  vi.advanceTimersByTime(7 * 55);
  expect(shown(stage)).toEqual([4]);
});

test.each([
  ["a hidden tab", 3, true],
  ["a long backlog", 30, false],
])("%s jumps to the latest board", (_, steps, hidden) => {
  const stage = new Stage(board, () => hidden);
  stage.play(cascade(steps));
  expect(shown(stage)).toEqual([steps]);
});

test("a speed divides every beat, and a jump forgets those to come", () => {
  const stage = new Stage(board, () => false);
  stage.speed = 4;
  stage.play(cascade(3));
  vi.advanceTimersByTime((160 + 200 + 160) / 4);
  expect(shown(stage)).toEqual([2]);
  stage.jump(board);
  vi.runAllTimers();
  expect(shown(stage)).toEqual([0]);
});

test("a move made in a cascade shows at once, and the points that it skips still float", () => {
  const stage = new Stage(board, () => false);
  stage.play(cascade(3));
  stage.cutTo([{ kind: "swap", board: stage.latest }]);
  expect(shown(stage)).toEqual([3]);
  expect(stage.flourishes.value.map(({ chain }) => chain)).toEqual([1, 2, 3]);
});
