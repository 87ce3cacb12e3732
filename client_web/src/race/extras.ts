import type { ComponentType } from "preact";
import type { RoomStore } from "../state/roomStore";

type Part = ComponentType<{ store: RoomStore }>;

/** What a feature adds to a player's race screen. `app/raceExtras.ts` loads most of them. */
export interface RaceExtra {
  /** Under the race's bar, from the countdown to the result. */
  Banner?: Part;
  /** Replaces the track above the boards. */
  Progress?: Part;
  /** Replaces the whole result. */
  Result?: ComponentType<{ store: RoomStore; extras: readonly RaceExtra[] }>;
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
