import type { Board } from "../model/board";
import type { Predict } from "../model/forecast";
import type { Cell, Reason, Rules, Step } from "../protocol";
import type { Phrase } from "../text/phrases";

/** A picture on a 24 x 24 grid. No two of a game share an outline, so colour is only a help. */
export interface Art {
  name: Phrase;
  colour: string;
  shape: string;
  /** Painted over the shape, in order. */
  details?: readonly (readonly [colour: string, shape: string])[];
}

/** The script of a how-to. */
export interface Lesson {
  rules: Rules;
  rows: readonly string[];
  parts: readonly { caption: Phrase; picks: readonly [Cell, Cell] }[];
  /** All of a move's steps, in a game where a prediction is only their start. */
  conclude?(board: Board, predicted: Step[]): Step[];
}

/** All that the client knows about one game. */
export interface GameLook {
  readonly title: string;
  readonly pitch: string;
  /** Labels for its own presets, settings and choices. */
  names: Record<string, Phrase>;
  /** What to say of the illegal moves that only this game has. */
  reasons: Record<Reason, Phrase>;
  /** The class that styles its board and tiles. */
  face: string;
  art: readonly Art[];
  /** The colour behind each picture in a thumbnail. */
  backing?: string;
  lesson: Lesson;
  turnable: boolean;
  /** A move exchanges neighbours: it may be dragged, and springs back if it is illegal. */
  swaps: boolean;
  predictor(rules: Rules): Predict;
  board(rules: Rules): string;
  goal(rules: Rules): string;
  score(points: number): string;
  /** Settings that make no difference under these rules. */
  idleSettings(rules: Rules): string[];
}
