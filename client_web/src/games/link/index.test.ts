import { expect, test } from "vitest";
import type { Link } from "../../protocol";
import { definitionOf } from "..";

test.each([
  [{ rows: 2, columns: 3, map: "#.#\n#.#" }, "2 × 3, 2 patterns, a shaped map"],
  [{ rows: 1, columns: 2, map: "full" }, "1 × 2, 1 pattern"],
  [{ rows: 10, columns: 18, map: "heart" }, "10 × 18, 10 patterns, a shaped map"],
])("a board has no more patterns than pairs: %j", (shape, words) => {
  expect(definitionOf("link").board({ ...shape, patterns: 10, gravity: "none" } as Link)).toBe(
    words,
  );
});
