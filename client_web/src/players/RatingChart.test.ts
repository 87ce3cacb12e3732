import { expect, test } from "vitest";
import { gridlines } from "./RatingChart";

test.each([
  [
    [1500, 1500],
    [1490, 1500, 1510],
  ],
  [
    [1503, 1508],
    [1500, 1510, 1520],
  ],
  [
    [1500, 1662, 1431],
    [1400, 1500, 1600, 1700],
  ],
  [
    [-30, 1500],
    [-500, 0, 500, 1000, 1500],
  ],
])("%j lies within %j", (ratings, lines) => {
  expect(gridlines(ratings)).toEqual(lines);
});
