import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Room } from "../protocol";
import type { RoomStore } from "../state/roomStore";

export type Part = ComponentType<{ store: RoomStore }>;

/** What a feature adds to a player's race screen. `app/raceExtras.ts` lists them. */
export interface RaceExtra {
  /** Under the race's bar, from the countdown to the result. */
  Banner?: Part;
  /** Replaces the track above the boards. */
  Progress?: Part;
  /** Replaces the result's heading. */
  title?: (store: RoomStore) => string | undefined;
  /** Whether the result is gold, which it otherwise is for a win. */
  celebrates?: (store: RoomStore) => boolean;
  /** Whether its own button is the result's main one, and not the rematch. */
  leads?: (store: RoomStore) => boolean;
  /** On the result, below the standings. */
  Panel?: Part;
  /** On the result, before the usual buttons. */
  Actions?: Part;
  /** At the very end of the result. */
  Footer?: Part;
  /** The usual parts of the result to leave out. `replay` includes the analysis. */
  hides?: (store: RoomStore) => readonly ("reasons" | "standings" | "rematch" | "replay")[];
}

export interface LazyRaceExtra {
  appliesTo: (room: Room) => boolean;
  load: () => Promise<{ extra: RaceExtra }>;
}

/** Loads the room's extras as its race begins, so that the result appears whole. */
export function useExtras(all: readonly LazyRaceExtra[], room: Room): RaceExtra[] {
  const [loaded, setLoaded] = useState(new Map<LazyRaceExtra, RaceExtra>());
  const wanted = all.filter(({ appliesTo }) => appliesTo(room));
  useEffect(() => {
    for (const lazy of wanted)
      lazy
        .load()
        .then(({ extra }) => setLoaded((before) => new Map(before).set(lazy, extra)), console.warn);
  }, [room.id, wanted.length]);
  return wanted.flatMap((lazy) => loaded.get(lazy) ?? []);
}
