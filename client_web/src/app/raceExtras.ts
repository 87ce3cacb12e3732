import type { LazyRaceExtra } from "../race/extras";

/** Each module exports `extra`, and is loaded only for the rooms that it applies to. */
export const RACE_EXTRAS: readonly LazyRaceExtra[] = [
  { appliesTo: (room) => !!room.daily, load: () => import("../solo/daily/result") },
  {
    appliesTo: ({ seats }) => seats.filter((seat) => seat.level === null && !seat.ghost).length > 1,
    load: () => import("../fairplay/result"),
  },
];
