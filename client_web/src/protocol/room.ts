import type { Player, Rating } from "./players";
import type { Game, RaceEvent } from "./race";
import type { Rules, Settings } from "./settings";

export type Outcome = "won" | "drawn" | "void";

export type Phase = "lobby" | "countdown" | "playing" | "finished";

export interface Seat {
  player: Player;
  level: number | null;
  ready: boolean;
  rematch: boolean | null;
  /** As it was before the match. */
  rating: Rating | null;
  ghost: boolean;
}

export interface GameResult {
  commitment: string;
  seed: string | null;
  scores: number[];
  places: number[];
  resigned: number[];
  outcome: Outcome;
}

export interface Access {
  public: boolean;
  delay_s: number;
  locked: boolean;
}

export interface Room {
  id: string;
  phase: Phase;
  settings: Settings;
  chosen_seed: boolean;
  host: string | null;
  seats: Seat[];
  commitment: string | null;
  countdown_ms: number | null;
  games: GameResult[];
  wins: number[];
  result: { outcome: Outcome; places: number[] } | null;
  rematch: string | null;
  closed: boolean;
  access: Access;
  /** The tournament that this match is part of. */
  event: string | null;
  rated: boolean;
  new_ratings: Rating[] | null;
}

export interface Presence {
  online: boolean[];
  cramped: boolean[];
  watchers: number;
  paused: boolean;
}

interface Numbered {
  epoch: number;
  seq: number;
}

export interface Snapshot extends Numbered {
  type: "snapshot";
  room: Room;
  game: Game | null;
  presence: Presence;
  invite: string | null;
}

export type RoomEvent = Numbered &
  (
    | { type: "pulse"; presence: Presence }
    | { type: "room"; room: Room }
    | { type: "started"; room: Room; game: Game }
    | RaceEvent
  );

export type RoomMessage = Snapshot | RoomEvent | { type: "paused" };

export type RoomRequest =
  | {
      type: "create";
      settings: Partial<Omit<Settings, "rules">> & { rules: Partial<Rules> };
      access?: Access;
    }
  | { type: "join"; room?: string; invite?: string; watch?: boolean }
  | { type: "leave" }
  | { type: "configure"; settings: Settings }
  | { type: "set_access"; access: Access }
  | { type: "choose_seed"; seed: string | null }
  | { type: "add_bot"; level: number }
  | { type: "remove"; player: string }
  | { type: "ready"; ready: boolean }
  | { type: "fit"; cramped: boolean }
  | { type: "rematch"; want: boolean };
