import { text as heatsText } from "../../i18n/heats";
import { text } from "../../i18n/terms";
import { mapProblem, rulesProblem } from "../../lobby/validation";
import { session } from "../../net/session";
import type { Format, Rules, Terms } from "../../protocol";

/** Terms in the form, where a newly chosen format has no options yet. */
export type DraftTerms = Omit<Terms, "format"> & { format: Format };

/** The spectators' delay, unless the host chooses another. */
export const DELAY_S = 10;
const LATEST_START_DAYS = 366;

export function formatProblem({ format, rules }: DraftTerms): string | null {
  if (format.kind === "heats" && rules.battle) return heatsText.noBattles;
  const hasNoPlayoff = format.kind === "groups" && format.groups === 1 && format.advance === 1;
  return hasNoPlayoff ? text.noPlayoff : null;
}

/** The host's own map, or nothing if the board has a named one. */
export function drawingOf(rules: Rules): string {
  const named = session.welcome.value?.catalogue.games[rules.game]?.choices.map;
  return "map" in rules && Array.isArray(named) && !named.includes(rules.map) ? rules.map : "";
}

export function boardProblem(rules: Rules): string | null {
  const drawing = drawingOf(rules);
  return (drawing && mapProblem(drawing)) || rulesProblem(rules);
}

export function isBlank(title: string): boolean {
  return !/[^\p{M}\p{Z}\p{C}]/u.test(title);
}

/** Checks a tournament's settings. An unchanged start time may be in the past. */
export function termsProblem(
  terms: DraftTerms,
  { starts_at }: Partial<DraftTerms>,
  now = Date.now() / 1000,
): string | null {
  if (isBlank(terms.name)) return text.needsName;
  const ahead = typeof starts_at === "number" ? starts_at - now : 0;
  if (!(ahead >= 0 && ahead < LATEST_START_DAYS * 86_400)) return text.badStart;
  return boardProblem(terms.rules) ?? formatProblem(terms);
}
