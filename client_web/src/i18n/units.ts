import { language } from "./language";
import { say } from "./phrases";

/** English only: Chinese has no plural. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };

/** English only, as in "3rd". */
export function nth(place: number): string {
  return `${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`;
}

export function duration(seconds: number): string {
  const minutes = seconds / 60;
  return minutes > 1 && Number.isInteger(minutes)
    ? say([counted(minutes, "minute"), `${minutes} 分钟`, `${minutes} 分鐘`])
    : say([counted(seconds, "second"), `${seconds} 秒`, `${seconds} 秒`]);
}

export function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** As in 1:05.3. */
export function raceTime(ms: number): string {
  return `${minutesAndSeconds(ms / 1000)}.${Math.floor(ms / 100) % 10}`;
}

/** Rounded up, with hours if there are any, and never below zero. */
export function timeLeftText(seconds: number): string {
  const left = Math.max(0, Math.ceil(seconds));
  const [hours, rest] = [Math.floor(left / 3600), minutesAndSeconds(left % 3600)];
  return hours ? `${hours}:${rest.padStart(5, "0")}` : rest;
}

const HALF_A_YEAR_S = 183 * 86_400;

/** The time of day, with the date unless that is today, and the year if that could be in doubt. */
export function clockTime(at: number): string {
  const date = new Date(1000 * at);
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? {} : ({ weekday: "short", month: "short", day: "numeric" } as const);
  const year = Math.abs(at - Date.now() / 1000) > HALF_A_YEAR_S ? "numeric" : undefined;
  return date.toLocaleString(language.value, { ...day, year, hour: "numeric", minute: "2-digit" });
}
