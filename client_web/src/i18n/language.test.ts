import { expect, test } from "vitest";
import { chooseLanguage, languageFor } from "./language";
import { phrases } from "./phrases";

test.each([
  ["zh", "zh-Hans"],
  ["zh-CN", "zh-Hans"],
  ["zh-SG", "zh-Hans"],
  ["zh-Hans-HK", "zh-Hans"],
  ["zh-TW", "zh-Hant"],
  ["zh-hk", "zh-Hant"],
  ["zh-MO", "zh-Hant"],
  ["zh-Hant", "zh-Hant"],
  ["ja,zh-TW,en", "zh-Hant"],
  ["en-HK,zh-HK", "en"],
  ["fr", "en"],
])("a browser that asks for %s gets %s", (tags, expected) => {
  expect(languageFor(tags.split(","))).toBe(expected);
});

test("phrases follow the switch, even where nothing can be stored", () => {
  const text = phrases({
    menu: { ready: ["Ready", "准备", "準備"] },
    level: (n: number) => [`level ${n}`, `${n} 级`, `${n} 級`],
  });
  chooseLanguage("zh-Hant");
  expect([text.menu.ready, text.level(2)]).toEqual(["準備", "2 級"]);
  chooseLanguage("en");
  expect([text.menu.ready, text.level(2)]).toEqual(["Ready", "level 2"]);
  // @ts-expect-error A phrase that lacks a language fails the type check.
  phrases({ ready: ["Ready", "准备"] });
});
