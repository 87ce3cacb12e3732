/** The same weekday and local time, at least a week on, and in the future. Times are in seconds. */
export function nextStart(startsAt: number, now: number): number {
  for (let weeks = 1; ; weeks++) {
    const date = new Date(1000 * startsAt);
    // By the calendar, so that the hour stays the same when the clocks change.
    date.setDate(date.getDate() + 7 * weeks);
    if (date.getTime() > 1000 * now) return date.getTime() / 1000;
  }
}
