import { expect, test } from "vitest";
import { mapProblem } from "./validation";

test.each([
  ["#.\n##.\n.##\n", "Line 1 has 2 cells, but line 2 has 3."],
  ["\n##\n#?", "Line 3 has “?”"],
  ["XO\nOX", "Line 1 has “O”"],
  ["####\n#  #", "Line 2 has “ ”"],
  ["..\n..", "no tiles"],
  ["＃，＃\r\n＃，。", "That makes 3 tiles"],
  ["##\n".repeat(21), "The map is 21 × 2"],
])("the problem with %j is named", (drawing, problem) => {
  expect(mapProblem(drawing)).toContain(problem);
});
