import { afterEach, expect, test } from "vitest";
import { languageOverride } from "./language";
import { seatName } from "./names";

afterEach(() => {
  languageOverride.value = null;
});

test("a bot's name is translated, also as a ghost, and a person's never is", () => {
  const player = { id: "", name: "Koala, level 2", bot: true };
  languageOverride.value = "zh-Hant";
  expect(seatName({ player })).toBe("無尾熊（2 級）");
  expect(seatName({ player, ghost: true })).toBe("無尾熊（2 級） 的幽靈");
  expect(seatName({ player: { ...player, bot: false } })).toBe("Koala, level 2");
});
