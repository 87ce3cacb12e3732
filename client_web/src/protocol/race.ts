export type Cell = [row: number, column: number];

export type TilePair = [number, number];

export interface Step {
  /** A game names its own steps. Only "shuffle" means the same in all of them. */
  kind: string;
  groups?: { cells: Cell[]; points: number }[];
  path?: Cell[];
  moved?: [tile: number, row: number, column: number][];
  added?: [tile: number, row: number, column: number, kind: string][];
}

export interface Layout {
  rows: string[];
  ids: number[];
}

export interface Racer {
  board: Layout | null;
  score: number;
  moves: number;
  next_n: number;
  hints: number;
  racing: boolean;
}

export interface Game {
  number: number;
  ms: number;
  goal_score: number | null;
  goal_moves: number | null;
  racers: Racer[];
}

/** Why a move is illegal. A game may have reasons of its own. */
export type Reason = string;

export type Emote = "hello" | "good_luck" | "wow" | "oops" | "good_game" | "thanks";

export type RaceEvent =
  | {
      type: "moved";
      seat: number;
      n: number;
      ms: number;
      score: number;
      racing: boolean;
      steps: Step[];
    }
  | { type: "refused"; seat: number; n: number; ms: number; reason: Reason }
  | { type: "hinted"; seat: number; hints: number }
  | { type: "resigned"; seat: number }
  | { type: "clock"; ms: number };

export type RaceMessage =
  { type: "hint"; tiles: TilePair } | { type: "emoted"; seat: number; emote: Emote };

export interface MoveRequest {
  type: "move";
  game: number;
  n: number;
  tiles: TilePair;
}

export type RaceRequest =
  | MoveRequest
  | { type: "hint"; game: number }
  | { type: "resign"; game: number }
  | { type: "emote"; emote: Emote };
