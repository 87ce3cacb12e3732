import { text as heatsText } from "../../i18n/heats";
import { text } from "../../i18n/terms";
import type { Format, Terms } from "../../protocol";

/** Terms in the form, where a newly chosen format has no options yet. */
export type DraftTerms = Omit<Terms, "format"> & { format: Format };

/** The spectators' delay, unless the host chooses another. */
export const DELAY_S = 10;
const LATEST_START_DAYS = 28;

export function formatProblem({ format, rules }: DraftTerms): string | null {
  if (format.kind === "heats" && rules.battle) return heatsText.noBattles;
  const hasNoPlayoff = format.kind === "groups" && format.groups === 1 && format.advance === 1;
  return hasNoPlayoff ? text.noPlayoff : null;
}

/** Checks a tournament's settings. An unchanged start time may be in the past. */
export function termsProblem(
  terms: DraftTerms,
  { starts_at }: Partial<DraftTerms>,
  now = Date.now() / 1000,
): string | null {
  if (!/[^\p{M}\p{Z}\p{C}]/u.test(terms.name)) return text.needsName;
  const ahead = typeof starts_at === "number" ? starts_at - now : 0;
  if (!(ahead >= 0 && ahead < LATEST_START_DAYS * 86_400)) return text.badStart(LATEST_START_DAYS);
  return formatProblem(terms);
}
