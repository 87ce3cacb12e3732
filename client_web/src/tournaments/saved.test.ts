import { expect, test } from "vitest";
import { dueTournaments, saveTournament } from "./saved";

test("a finished tournament is followed for a day, after those that still run", () => {
  const hoursAgo = (hours: number) => Date.now() / 1000 - 3600 * hours;
  saveTournament({ id: "running", isDue: true });
  saveTournament({ id: "today", isDue: true, finishedAt: hoursAgo(23) });
  saveTournament({ id: "last week", isDue: true, finishedAt: hoursAgo(25) });
  expect(dueTournaments()).toEqual(["running", "today"]);
});
