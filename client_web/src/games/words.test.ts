import { expect, test } from "vitest";
import { chooseLanguage } from "../text/language";
import { say } from "../text/phrases";
import { text } from "../text/race";
import { nameOf } from "../text/settings";
import { LOOKS } from ".";

test.each(Object.entries(LOOKS))("pages show %s's own words, and no other game's", (game, look) => {
  chooseLanguage("zh-Hant");
  expect(nameOf(game)).toBe(look.title);
  for (const [key, name] of Object.entries(look.names)) expect(nameOf(key)).toBe(say(name));
  for (const [key, why] of Object.entries(look.reasons)) expect(text.reasons[key]).toBe(say(why));
});
