import { expect, test } from "vitest";
import { type Place, placeBoards } from "./place";

const SHAPES = [
  { rows: 8, columns: 8, turnable: false, margin: 0 },
  { rows: 10, columns: 20, turnable: true, margin: 0.6 },
  { rows: 20, columns: 30, turnable: false, margin: 0 },
];
const SPACES = [
  { width: 347, height: 470 },
  { width: 620, height: 230 },
  { width: 1248, height: 560 },
];

/** Each board's size is rounded up to a whole pixel. */
const ROUNDING = 3;

const bottomOf = ({ top, caption, height }: Place) => top + caption + height;
const isBefore = (a: Place, b: Place) => a.left + a.width <= b.left || bottomOf(a) <= b.top;

test("boards stay in their box and off each other, and an enlarged one is the largest", () => {
  for (const shape of SHAPES)
    for (const space of SPACES)
      for (let count = 1; count <= 8; count++)
        for (const [enlarged, scale] of [null, count - 1].flatMap(
          (it) =>
            [
              [it, 1],
              [it, 1.5],
            ] as const,
        )) {
          const places = placeBoards(count, enlarged, shape, space, scale);
          const where = JSON.stringify({ shape, space, count, enlarged, scale });
          expect(places).toHaveLength(count);
          for (const [seat, place] of places.entries()) {
            expect(Math.min(place.left, place.top), where).toBeGreaterThanOrEqual(-ROUNDING);
            expect(place.left + place.width, where).toBeLessThanOrEqual(space.width + ROUNDING);
            expect(bottomOf(place), where).toBeLessThanOrEqual(space.height + ROUNDING);
            for (const other of places.slice(0, seat)) {
              expect(isBefore(place, other) || isBefore(other, place), where).toBe(true);
              if (seat !== enlarged) continue;
              expect(place.width * place.height, where).toBeGreaterThan(other.width * other.height);
            }
          }
        }
});
