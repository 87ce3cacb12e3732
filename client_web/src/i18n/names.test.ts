import { afterEach, expect, test } from "vitest";
import { languageOverride } from "./language";
import { playerName, seatName } from "./names";

afterEach(() => {
  languageOverride.value = null;
});

test("a bot's name is translated, also as a ghost, and a person's never is", () => {
  const player = { id: "", name: "Koala, level 2", bot: true };
  languageOverride.value = "zh-Hant";
  expect(seatName({ player })).toBe("無尾熊（2 級）");
  expect(seatName({ player: { ...player, name: "Otter 12, level 3" } })).toBe("水獺 12（3 級）");
  expect(seatName({ player, ghost: true })).toBe("無尾熊（2 級） 的幽靈");
  expect(seatName({ player: { ...player, bot: false } })).toBe("Koala, level 2");
});

test.each([
  ["Erased guest", "已删除的游客"],
  ["Erased guest (2)", "已删除的游客 (2)"],
  ["Erased guests", "Erased guests"],
])("%s reads %s in Chinese", (name, shown) => {
  languageOverride.value = "zh-Hans";
  expect(playerName({ name, bot: false })).toBe(shown);
});
