import type { Player } from "./players";
import type { Layout, Step } from "./race";
import type { Outcome, Seat } from "./room";
import type { Settings } from "./settings";

export type WatchMessage =
  | { type: "stream_key"; key: string }
  | { type: "uploaded"; size: number }
  | { type: "replay_opened"; id: string }
  | { type: "replay_refused"; flaw: Flaw };

export interface Flaw {
  code:
    | "empty"
    | "not_json"
    | "broken_json"
    | "cut_short"
    | "not_replay"
    | "too_new"
    | "too_long"
    | "bad_field"
    | "wrong_players"
    | "wrong_seed"
    | "wrong_credits"
    | "wrong_board"
    | "wrong_move"
    | "wrong_resignation"
    | "wrong_scores"
    | "wrong_result";
  game: number | null;
  move: number | null;
  line: number | null;
  column: number | null;
  field: string | null;
}

export type WatchRequest =
  | { type: "share_stream"; renew?: boolean }
  | { type: "upload"; offset: number; data: Uint8Array }
  | { type: "open_replay" }
  | { type: "race_ghost"; replay: string; game: number; seat: number };

/** One of GET /api/live's `matches`. */
export interface LiveMatch {
  room: string;
  game: string;
  preset: string | null;
  seats: Seat[];
  rated: boolean;
  event: string | null;
  delay_s: number;
  watchers: number;
}

/** GET /api/streams/KEY */
export interface Stream {
  player: Player;
  room: string | null;
}

export interface RecordedGame {
  seed: string;
  commitment: string;
  credits: number[];
  moves: { seat: number; ms: number }[];
  resignations: { seat: number; ms: number; after_moves: number }[];
  scores: number[];
  places: number[];
  outcome: Outcome;
}

/** GET /api/replays/ID, as far as the client reads it. */
export interface Replay {
  room: string;
  settings: Settings;
  chosen_seed: boolean;
  players: { name: string; bot: boolean; ghost?: boolean; level?: number }[];
  games: RecordedGame[];
  wins: number[];
  places: number[];
  outcome: Outcome;
}

export interface ShownMove {
  seat: number;
  ms: number;
  score: number;
  steps: Step[];
}

export interface Playback {
  board: Layout;
  goal_score: number | null;
  goal_moves: number | null;
  ends_ms: number;
  moves: ShownMove[];
}

/** GET /api/replays/ID/playback */
export interface ReplayPlayback {
  replay: Replay;
  games: Playback[];
}
