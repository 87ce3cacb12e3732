import { expect, test } from "vitest";
import { arrange, gapIn } from "./arrange";

const captions = { own: 26, heading: 20, footnote: 16 };
const shapes = [
  [8, 8],
  [8, 6],
  [10, 20],
  [20, 30],
  [2, 2],
] as const;
const spaces = [
  [352, 548],
  [632, 270],
  [736, 900],
  [1248, 640],
] as const;

test("every board fits and has the same orientation, with any number of rivals", () => {
  for (const [rows, columns] of shapes) {
    for (const [width, height] of spaces) {
      for (const count of [1, 2, 3, 7]) {
        const shape = { rows, columns, turnable: height > width, margin: 0 };
        const { own, rivals, rivalsAre } = arrange(shape, count, { width, height }, captions);
        const gap = gapIn({ width, height });
        const lines = rivalsAre === "strip" ? 1 : Math.ceil(count / rivals.columns);
        const across = rivals.columns * (rivals.board.width + gap);
        const down = lines * (rivals.board.height + (rivalsAre === "strip" ? 0 : 36) + gap);
        const [wide, tall] =
          rivalsAre === "alongside"
            ? [own.width + across, Math.max(own.height + 26, down - gap)]
            : [Math.max(own.width, across - gap), own.height + 26 + down];
        const where = `${count} rivals of ${rows} x ${columns} in ${width} x ${height}`;
        expect(Math.sign(rivals.board.width - rivals.board.height), where).toBe(
          Math.sign(own.width - own.height),
        );
        // A board's size is rounded up to a whole pixel.
        expect(wide, where).toBeLessThanOrEqual(width + rivals.columns);
        expect(tall, where).toBeLessThanOrEqual(height + lines);
      }
    }
  }
});

test("on a phone a rival does not shrink the player's classic board", () => {
  const classic = { rows: 10, columns: 20, turnable: true, margin: 0 };
  const ownWith = (rivals: number) =>
    arrange(classic, rivals, { width: 352, height: 548 }, captions).own;
  expect(ownWith(1)).toEqual(ownWith(0));
});
