import { expect, test } from "vitest";
import { clubRefusal, isCheckInOpen, pointsIn, timeIfNeeded } from "./labels";

test("points may be typed with any separator, also in full width", () => {
  expect(pointsIn(" 10, 8 ８，5、0;")).toEqual([10, 8, 8, 5, 0]);
});

test("only events that share a day show their time", () => {
  const events = [9, 15, 33].map((hour) => ({ at: +new Date(2026, 0, 1, hour) / 1000 }));
  const times = events.map(({ at }) => timeIfNeeded(at, events)?.slice(0, 4));
  expect(times).toEqual(["9:00", "3:00", undefined]);
});

test.each(["", "1 2", "1001", "2.5", "-1", "1e2", "1 ".repeat(101)])("%j is refused", (typed) => {
  expect(pointsIn(typed)).toBeNull();
});

test.each(["not_host", "not_now", "not_invited", "entry_closed"] as const)(
  "a club's %s does not speak of an event",
  (code) => expect(clubRefusal(code)).not.toMatch("event"),
);

test("a member may join from half an hour before the start, or once the host has started", () => {
  const week = { id: "", name: "", at: 10_000, running: false };
  expect([8199, 8200].map((now) => isCheckInOpen(week, now))).toEqual([false, true]);
  expect(isCheckInOpen({ ...week, running: true }, 0)).toBe(true);
  expect(isCheckInOpen({ ...week, at: null }, 0)).toBe(true);
});
