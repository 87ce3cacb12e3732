import { useEffect, useState } from "preact/hooks";
import type { Room } from "../protocol";
import type { RaceExtra } from "../race/extras";
import type { RoomStore } from "../state/roomStore";

interface LazyExtra {
  appliesTo: (room: Room) => boolean;
  load: () => Promise<{ extra: RaceExtra }>;
}

/** Each module exports `extra`, and is loaded only for the rooms that it applies to. */
const EXTRAS: readonly LazyExtra[] = [
  { appliesTo: (room) => !!room.daily, load: () => import("../solo/daily/tryExtra") },
  {
    appliesTo: ({ seats }) => seats.filter((seat) => seat.level === null && !seat.ghost).length > 1,
    load: () => import("../fairplay/resultExtra"),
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

/** Loads a player's extras as the race begins, so that the result appears whole. */
export function useRaceExtras(store: RoomStore): RaceExtra[] {
  const { room } = store.replica.value;
  const [loaded, setLoaded] = useState(new Map<LazyExtra, RaceExtra>());
  const wanted = EXTRAS.filter(({ appliesTo }) => store.seat.value !== null && appliesTo(room));
  useEffect(() => {
    for (const lazy of wanted)
      lazy
        .load()
        .then(({ extra }) => setLoaded((before) => new Map(before).set(lazy, extra)), console.warn);
  }, [room.id, wanted.length]);
  return wanted.flatMap((lazy) => loaded.get(lazy) ?? []);
}
