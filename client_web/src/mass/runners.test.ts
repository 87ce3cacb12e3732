import { expect, test } from "vitest";
import { keepSlots } from "./runners";

test("a leader's board stays in its slot, and a newcomer takes one that is left", () => {
  expect(keepSlots([], [7, 3, 5])).toEqual([7, 3, 5]);
  expect(keepSlots([7, 3, 5], [5, 9, 7])).toEqual([7, 9, 5]);
  expect(keepSlots([7, 9, 5], [5, 7])).toEqual([7, 5]);
});
