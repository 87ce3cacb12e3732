import { expect, test } from "vitest";
import { chooseLanguage } from "../../i18n/language";
import type { TournamentView } from "../../protocol";
import { formatChange } from "./formatChange";

const groups = { kind: "groups", groups: 4, advance: 2, third_place: true };
const single = { kind: "single", third_place: true };

test.each<[string | undefined, object, object, number]>([
  [undefined, groups, groups, 8],
  ["3 groups instead of 4.", groups, { ...groups, groups: 3 }, 7],
  ["1 group instead of 4; no match for third place.", groups, { ...groups, groups: 1 }, 3],
  ["no match for third place.", single, single, 3],
  [undefined, single, single, 4],
])("before the start a host is told: %s", (words, format, starting_format, entrants) => {
  chooseLanguage("en");
  const tournament = { phase: "signup", terms: { format }, starting_format, entrants };
  expect(formatChange(tournament as TournamentView)?.split(": ")[1]).toBe(words);
});
