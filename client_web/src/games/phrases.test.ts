import { expect, test } from "vitest";
import { chooseLanguage } from "../i18n/language";
import { say } from "../i18n/phrases";
import { text } from "../i18n/race";
import { nameOf } from "../i18n/settings";
import { DEFINITIONS } from ".";

test.each(Object.entries(DEFINITIONS))(
  "pages show %s's own words, and no other game's",
  (game, definition) => {
    chooseLanguage("zh-Hant");
    expect(nameOf(game)).toBe(definition.title);
    for (const [key, name] of Object.entries(definition.names)) expect(nameOf(key)).toBe(say(name));
    for (const [key, why] of Object.entries(definition.reasons))
      expect(text.reasons[key]).toBe(say(why));
  },
);
