import { expect, test } from "vitest";
import { codeIn, nameProblem } from "./validation";

test.each([
  "abc234",
  " ABC 234 ",
  "abc-234",
  "ＡＢＣ２３４",
  "a'b'c234",
  "来玩 http://10.0.0.2:8000/join/ABC234，快",
])("the code is found in %s", (typed) => expect(codeIn(typed)).toBe("ABC234"));

test.each(["", "ABC23", "ABC2345", "邀请码六个字", "../me/"])("there is no code in %s", (typed) =>
  expect(codeIn(typed)).toBeNull(),
);

test.each(["", "  ", "\u200b", "\u3164", "\u0301", "\u200d"])("the name %j is blank", (typed) =>
  expect(nameProblem(typed)).toMatch("visible"),
);

test("a name is measured in characters, as the server will keep it", () => {
  expect(nameProblem(` ${"𠮷".repeat(24)} `)).toBeNull();
  expect(nameProblem("e\u0301".repeat(24))).toBeNull();
  expect(nameProblem("x".repeat(25))).toMatch("at most 24");
});
