import { expect, test } from "vitest";
import { optionsIn, queryOf } from "./options";

test("an address keeps only what differs from the defaults", () => {
  expect(queryOf(optionsIn("?theme=dark&other=1"))).toBe("");
  expect(queryOf(optionsIn("?lang=ZH-HANT&layout=Scores"))).toBe("?layout=scores&lang=zh-Hant");
});

test("a mistyped option is its default, but mistyped names are hidden", () => {
  expect(optionsIn("?layout=big&names=hide")).toMatchObject({ layout: "side", names: "none" });
});
