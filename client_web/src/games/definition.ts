import type { Phrase } from "../i18n/phrases";
import type { Board } from "../model/board";
import type { Predict } from "../model/prediction";
import type { Cell, Reason, Rules, Step } from "../protocol";

/** A picture on a 24 x 24 grid. Each in a game has its own outline, so colour is never needed. */
export interface Art {
  name: Phrase;
  colour: string;
  shape: string;
  /** Painted over the shape, in order. */
  details?: readonly (readonly [colour: string, shape: string])[];
}

/** The script of a game's how-to demonstration. */
export interface Tutorial<GameRules extends Rules = Rules> {
  rules: GameRules;
  rows: readonly string[];
  parts: readonly { caption: Phrase; picks: readonly [Cell, Cell] }[];
  /** Returns all of a move's steps, in a game that can predict only the first ones. */
  completeSteps?(board: Board, predicted: Step[]): Step[];
}

/** All that the client knows about one game. */
export interface GameDefinition<GameRules extends Rules = Rules> {
  readonly title: string;
  readonly pitch: string;
  /** Labels for the game's own presets, settings and choices. */
  names: Record<string, Phrase>;
  /** What each of these settings, and the preset of its name, adds to the game. */
  descriptions: Record<"powers" | "battle", Phrase>;
  /** Messages for the illegal moves that only this game has. */
  reasons: Record<Reason, Phrase>;
  /** The class that styles its board and tiles. */
  className: string;
  art: readonly Art[];
  /** The colour behind each picture in a thumbnail. */
  tileBackground?: string;
  tutorial: Tutorial<GameRules>;
  turnable: boolean;
  /** A move exchanges neighbours: it may be dragged, and springs back if it is illegal. */
  swaps: boolean;
  predictor(rules: GameRules): Predict;
  board(rules: GameRules): string;
  goal(rules: GameRules): string;
  /** How a team's result is counted. */
  teamGoal(rules: GameRules): string;
  score(points: number): string;
  /** Why these settings cannot go together, if they cannot. */
  conflict(rules: GameRules): string | null;
  /** Settings that make no difference under these rules. */
  unusedSettings(rules: GameRules): string[];
}
