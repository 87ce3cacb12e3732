import { expect, test } from "vitest";
import type { Seat, Settings } from "../protocol";
import { rematchStatuses, roomLike } from "./rematch";

const seat = (rematch: boolean | null, level: number | null = null): Seat => ({
  player: { id: "", name: "", bot: level !== null },
  level,
  ready: true,
  rating: null,
  ghost: false,
  rematch,
});

test("a player who has gone without answering is away", () => {
  const seats = [seat(true), seat(false), seat(null), seat(null)];
  const online = [false, false, false, true];
  expect(rematchStatuses(seats, { online })).toEqual(["wants", "left", "away", "undecided"]);
});

test("a new room seats the bots of the old one", () => {
  const settings = { seats: 2 } as Settings;
  expect(roomLike({ settings, seats: [seat(null), seat(null, 4)] })).toEqual([
    { type: "create", settings },
    { type: "add_bot", level: 4 },
  ]);
});
