import { text } from "../i18n/clubs";
import { errors, errorText } from "../i18n/errors";
import { language } from "../i18n/language";
import type { ComingTournament, ErrorCode, SeasonName, WeeklyView } from "../protocol";
import { CHECK_IN_S } from "../tournaments/model/entrantStatus";

export function listOf(items: string[]): string {
  // Isolates a right-to-left name, so that it does not reorder the list.
  return new Intl.ListFormat(language.value).format(items.map((it) => `\u2068${it}\u2069`));
}

export function seasonName({ name, number }: SeasonName): string {
  return name || text.season(number);
}

export function dayOf(at: number, timeZone?: string): string {
  const day = { month: "short", day: "numeric", timeZone } as const;
  return new Date(1000 * at).toLocaleDateString(language.value, day);
}

/** The time of day, if another of these tournaments is on the same day. */
export function timeIfNeeded(at: number, all: { at: number }[]): string | null {
  const dateOf = (at: number) => new Date(1000 * at).toDateString();
  if (all.filter((it) => dateOf(it.at) === dateOf(at)).length < 2) return null;
  return new Date(1000 * at).toLocaleTimeString(language.value, { timeStyle: "short" });
}

/** A skipped week is named by the club's own calendar, wherever its reader is. */
export function dayOfDate(date: string): string {
  return dayOf(Date.parse(date) / 1000, "UTC");
}

/** Monday is 0, as was 1 January 2024. */
export function weekdayName(weekday: number): string {
  return new Date(2024, 0, 1 + weekday).toLocaleDateString(language.value, { weekday: "long" });
}

export function weeklyTime({ weekday, minute, zone }: WeeklyView): string {
  const time = new Date(2024, 0, 1, 0, minute).toLocaleTimeString(language.value, {
    timeStyle: "short",
  });
  return text.every(weekdayName(weekday), time, zone.replaceAll("_", " "));
}

/** Null unless it is a list that the server takes. */
export function pointsIn(typed: string): number[] | null {
  const words = typed
    .normalize("NFKC")
    .split(/[\s,、;]+/)
    .filter(Boolean);
  const points = words.map(Number);
  const isFalling = points.every((it, index) => it <= (points[index - 1] ?? 1000));
  const isWhole = words.every((it) => /^\d+$/.test(it));
  return isWhole && isFalling && words.length > 0 && words.length <= 100 ? points : null;
}

export function isCheckInOpen({ at, running }: ComingTournament, now: number): boolean {
  return running || at === null || now >= at - CHECK_IN_S;
}

export function clubRefusal(code: ErrorCode): string {
  // The usual words for `not_now` speak of a tournament.
  const own: Partial<Record<ErrorCode, string>> = {
    ...text.refusals,
    not_now: errors.out_of_place,
  };
  return own[code] ?? errorText(code);
}
