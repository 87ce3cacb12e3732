import type { Phrase } from "../i18n/phrases";
import type { Board } from "../model/board";
import type { Predict } from "../model/prediction";
import type { Cell, Reason, Rules, Step } from "../protocol";

/** An SVG path, filled or else stroked. The colour `currentColor` is that of the tile's picture. */
export type Layer = readonly [colour: string, shape: string, lineWidth?: number];

/** A picture on a 24 x 24 grid. Each in a game has its own outline, so colour is never needed. */
export interface Art {
  name: Phrase;
  colour: string;
  shape: string;
  /** Painted over the shape, in order. */
  details?: readonly Layer[];
}

/** The square that a picture fills, in a cell of 30 x 30. */
type Box = readonly [x: number, y: number, side: number];

/** How a power changes its tile, in a cell of 30 x 30. Each has its own outline. */
export interface PowerArt {
  name: Phrase;
  picture?: Box;
  under?: readonly Layer[];
  /** Painted only where the picture is. */
  within?: readonly Layer[];
  over?: readonly Layer[];
}

/** What is drawn when a power fires. Lengths are in cells. */
export interface PowerEffect {
  /** How many rows and how many columns a beam runs along. */
  beams?: readonly [rows: number, columns: number];
  /** The radius of a blast. */
  blast?: number;
  /** The colours of rays to the cleared tiles. */
  rays?: readonly string[];
  /** A picture that rises from the cell, for a power that clears nothing. */
  emblem?: readonly Layer[];
}

/** A tile is lit while it is selected or vanishing. */
export type Face = "plain" | "lit" | "hinted";

/** How a game's tiles are drawn. Layers are in a cell of 30 x 30. */
export interface Look {
  /** One for each kind of tile. */
  pictures: readonly Art[];
  picture: Box;
  /** What a picture stands on. */
  faces: Partial<Record<Face | "iced", readonly Layer[]>>;
  powers: Record<string, PowerArt>;
  /** By the `power` of a step's group. */
  effects: Record<string, PowerEffect>;
  vanishMs: number;
  /** The height of a group's points, in cells. */
  pointsSize: number;
}

/** The script of a game's how-to demonstration. */
export interface Tutorial<GameRules extends Rules = Rules> {
  rules: GameRules;
  rows: readonly string[];
  parts: readonly { caption: Phrase; picks: readonly [Cell, Cell] }[];
  /** Returns all of a move's steps, in a game that can predict only the first ones. */
  completeSteps?(board: Board, predicted: Step[]): Step[];
}

/** One line for each thing that a player may meet for the first time. */
export interface Tips {
  attack: Phrase;
  ice: Phrase;
  powers: Record<string, Phrase>;
  /** For two powers side by side, if that makes a difference. */
  twoPowers?: Phrase;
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
  /** Replaces one of those messages where these rules have more to say. */
  reasonUnder?(rules: GameRules, reason: Reason): Phrase | undefined;
  /** The class that styles its board. */
  className: string;
  look: Look;
  tutorial: Tutorial<GameRules>;
  tips: Tips;
  turnable: boolean;
  /** A move exchanges neighbours: it may be dragged, and springs back if it is illegal. */
  swaps: boolean;
  predictor(rules: GameRules): Predict;
  board(rules: GameRules): string;
  goal(rules: GameRules, isAlone?: boolean): string;
  /** How a team's result is counted. */
  teamGoal(rules: GameRules): string;
  score(points: number): string;
  /** Why these settings cannot go together, if they cannot. */
  conflict(rules: GameRules): string | null;
  /** Settings that make no difference under these rules. */
  unusedSettings(rules: GameRules): string[];
}
