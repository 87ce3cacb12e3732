import type { LazyRaceExtra } from "../race/extras";

/** Each module exports `extra`, and is loaded only for the rooms that it applies to. */
export const RACE_EXTRAS: readonly LazyRaceExtra[] = [
  { appliesTo: (room) => !!room.daily, load: () => import("../solo/daily/tryExtra") },
  {
    appliesTo: ({ seats }) => seats.filter((seat) => seat.level === null && !seat.ghost).length > 1,
    load: () => import("../fairplay/result"),
  },
  { appliesTo: ({ solo }) => Boolean(solo), load: () => import("../solo/runExtra") },
  {
    appliesTo: ({ seats, event }) =>
      !event && seats.length === 2 && seats.some(({ level }) => level),
    load: () => import("../solo/ladderExtra"),
  },
  {
    appliesTo: ({ seats }) => seats.some(({ ghost }) => ghost),
    load: () => import("../solo/recordingExtra"),
  },
];
