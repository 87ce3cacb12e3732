import type { Catalogue } from "./settings";

export interface Player {
  id: string;
  name: string;
  bot: boolean;
}

export interface Rating {
  value: number;
  provisional: boolean;
}

export interface Welcome {
  type: "welcome";
  player: Player;
  token: string | null;
  invite_origin: string | null;
  catalogue: Catalogue;
  client_build: string;
  hosting_needs_key: boolean;
  /** By game, for the games played. */
  ratings: Record<string, Rating>;
}

export type PlayerMessage =
  | Welcome
  | { type: "guest_key"; key: string }
  | { type: "seeking"; game: string; waiting: number }
  | { type: "matched"; room: string };

export type PlayerRequest =
  | { type: "hello"; token: string | null; name?: string }
  | { type: "rename"; name: string }
  | { type: "share_guest" }
  | { type: "become"; key: string }
  | { type: "revoke_keys" }
  | { type: "seek"; game: string; preset?: string };

/** GET /api/leaderboards/GAME */
export interface Leaderboard {
  game: string;
  players: { player: Player; rating: Rating; games: number }[];
}

export interface RatedMatch {
  room: string;
  game: string;
  /** Unix seconds. */
  at: number;
  opponent: Player | null;
  result: "won" | "lost" | "drawn";
  /** After the match. */
  rating: number;
  change: number;
}

/** GET /api/players/ID */
export interface Profile {
  player: Player;
  games: Record<string, { rating: Rating; games: number; wins: number; rank: number | null }>;
  /** Newest first. */
  history: RatedMatch[];
}
