import { expect, test } from "vitest";
import { fitBoard, isCramped } from "./fit";

const classic = { rows: 10, columns: 20, turnable: true, margin: 0 };

test("a wide board is turned only for an upright screen", () => {
  expect(fitBoard(classic, { width: 352, height: 512 })).toEqual({ tile: 25, turned: true });
  expect(fitBoard(classic, { width: 1012, height: 700 })).toEqual({ tile: 50, turned: false });
});

test("the classic board is too large for a small phone, and the quick one is not", () => {
  const phone = { width: 360, height: 640 };
  expect(isCramped(classic, phone)).toBe(true);
  expect(isCramped({ ...classic, rows: 8, columns: 6 }, phone)).toBe(false);
});
