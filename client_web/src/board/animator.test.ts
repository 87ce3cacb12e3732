import { beforeEach, expect, test, vi } from "vitest";
import { boardFrom } from "../model/board";
import type { Step } from "../protocol";
import { BoardAnimator } from "./animator";

const board = boardFrom({ rows: ["1"], ids: [0] });
const shown = (animator: BoardAnimator) => animator.frame.value.board.tiles.map(({ id }) => id);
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
  const animator = new BoardAnimator(board, () => false);
  animator.play(cascade(2));
  const seen = [0, 160, 200, 160].map((ms) => {
    vi.advanceTimersByTime(ms);
    return shown(animator);
  });
  expect(seen).toEqual([[], [1], [], [2]]);
});

test("a touch speeds up the rest of a cascade", () => {
  const animator = new BoardAnimator(board, () => false);
  animator.play(cascade(4));
  animator.hurry();
  vi.advanceTimersByTime(7 * 55);
  expect(shown(animator)).toEqual([4]);
});

test.each([
  ["a hidden tab", 3, true],
  ["a long backlog", 30, false],
])("%s jumps to the latest board", (_, steps, hidden) => {
  const animator = new BoardAnimator(board, () => hidden);
  animator.play(cascade(steps));
  expect(shown(animator)).toEqual([steps]);
});

test("the speed shortens every step, and a jump drops the queued ones", () => {
  const animator = new BoardAnimator(board, () => false);
  animator.speed = 4;
  animator.play(cascade(3));
  vi.advanceTimersByTime((160 + 200 + 160) / 4);
  expect(shown(animator)).toEqual([2]);
  animator.jump(board);
  vi.runAllTimers();
  expect(shown(animator)).toEqual([0]);
});

test("a move made during a cascade shows at once, and the skipped steps' points still show", () => {
  const animator = new BoardAnimator(board, () => false);
  animator.play(cascade(3));
  animator.skipTo([{ kind: "swap", board: animator.latest }]);
  expect(shown(animator)).toEqual([3]);
  expect(animator.effects.value.map(({ chain }) => chain)).toEqual([1, 2, 3]);
});
