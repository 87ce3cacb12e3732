import { expect, test } from "vitest";
import { pathsOf } from "./graph";

test("a line breaks where a node was silent, and a clock that is ahead stays inside", () => {
  const points = [
    [1800, 0],
    [1815, 25],
    [3605, 50],
  ] as const;
  expect(pathsOf(points, 3600, 50)).toEqual({
    line: "M180,100 181.5,50h0M360,0h0",
    area: "M180,100 181.5,50V100H180zM360,0V100H360z",
  });
});
