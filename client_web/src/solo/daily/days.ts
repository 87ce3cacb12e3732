/** A day is written YYYY-MM-DD, and runs from midnight to midnight in UTC. */

import { language } from "../../i18n/language";

const DAY_MS = 86_400_000;
const WEEK = 7;

export function dayAt(unixS: number): string {
  return new Date(1000 * unixS).toISOString().slice(0, 10);
}

export function addDays(day: string, days: number): string {
  return dayAt((Date.parse(day) + days * DAY_MS) / 1000);
}

/** The seven days that hold `day`. Weeks are counted back from today, so none has a day to come. */
export function weekOf(day: string, today: string): string[] {
  const daysAgo = (Date.parse(today) - Date.parse(day)) / DAY_MS;
  const first = addDays(day, (daysAgo % WEEK) - WEEK + 1);
  return Array.from({ length: WEEK }, (_, days) => addDays(first, days));
}

/** The same in every time zone, since it names a board. */
export function dayText(day: string, options: Intl.DateTimeFormatOptions): string {
  return new Date(day).toLocaleDateString(language.value, { ...options, timeZone: "UTC" });
}

/** Midnight in UTC, on the player's own clock. */
export function turnText(unixS = Date.now() / 1000): string {
  return new Date(addDays(dayAt(unixS), 1)).toLocaleTimeString(language.value, {
    timeStyle: "short",
  });
}

export function dailyPath(game: string, day?: string): string {
  return day === undefined ? `/daily/${game}` : `/daily/${game}/${day}`;
}
