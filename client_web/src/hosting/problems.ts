import type { Format, Terms } from "../protocol";
import { text } from "../text/terms";

const LATEST_START_DAYS = 28;

export function formatProblem(format: Format): string | null {
  const hasNoPlayoff = format.kind === "groups" && format.groups === 1 && format.advance === 1;
  return hasNoPlayoff ? text.noPlayoff : null;
}

/** A start time that was not touched may well have passed. */
export function termsProblem(
  terms: Terms,
  { starts_at }: Partial<Terms>,
  now = Date.now() / 1000,
): string | null {
  if (!/[^\p{M}\p{Z}\p{C}]/u.test(terms.name)) return text.needsName;
  const ahead = typeof starts_at === "number" ? starts_at - now : 0;
  if (!(ahead >= 0 && ahead < LATEST_START_DAYS * 86_400)) return text.badStart(LATEST_START_DAYS);
  return formatProblem(terms.format);
}
