import type { Reason, Step, TilePair } from "../protocol";
import { type Beat, beatsOf } from "./beats";
import { afterStep, type Board, type Tile, tileWith } from "./board";

/** The start of a move, as far as it can be known without the seed. */
interface Prediction {
  steps: Step[];
  /** The server has nothing to add that could change the verdict on a later move. */
  isWhole: boolean;
}

export type Predict = (board: Board, a: Tile, b: Tile) => Prediction | Reason;

interface Guess {
  readonly tiles: TilePair;
  /** What to show now. */
  readonly beats: readonly Beat[];
  /** Why the move looks illegal. */
  readonly reason: Reason | null;
  /** The server must be asked: the move looks legal, or tiles still unknown may make it so. */
  readonly isOpen: boolean;
  readonly isWhole: boolean;
}

/** The server's board, with a guess laid over it for each move that it has yet to answer. */
export class Forecast {
  private guesses: Guess[] = [];

  constructor(
    public confirmed: Board,
    private readonly predict: Predict,
  ) {}

  get board(): Board {
    return this.overlaid(this.confirmed);
  }

  get isAhead(): boolean {
    return this.guesses.length > 0;
  }

  guess(tiles: TilePair): Guess {
    const isSure = this.guesses.every(({ isWhole }) => isWhole);
    const { board } = this;
    const verdict = this.judge(board, tiles);
    const guess: Guess =
      typeof verdict === "string"
        ? { tiles, beats: [], reason: verdict, isOpen: !isSure, isWhole: isSure }
        : {
            tiles,
            // On a board in doubt, show only what is easy to take back.
            beats: beatsOf(board, isSure ? verdict.steps : verdict.steps.slice(0, 1)),
            reason: null,
            isOpen: true,
            isWhole: verdict.isWhole,
          };
    if (guess.isOpen) this.guesses.push(guess);
    return guess;
  }

  /** The server's answer to the oldest guess, with no steps for a refusal. Gives what is news. */
  answer(steps: readonly Step[]): { guess: Guess | undefined; beats: Beat[] } {
    const guess = this.guesses.shift();
    const news = beatsOf(this.confirmed, steps).slice(guess?.beats.length ?? 0);
    this.confirmed = steps.reduce(afterStep, this.confirmed);
    return { guess, beats: news.map((beat) => ({ ...beat, board: this.overlaid(beat.board) })) };
  }

  /** Starts again from a snapshot, and the moves that it does not hold yet. */
  reset(confirmed: Board, unanswered: readonly TilePair[]): void {
    this.confirmed = confirmed;
    this.guesses = [];
    for (const tiles of unanswered) {
      const guess = this.guess(tiles);
      // It has been sent, so an answer will come whatever it looks like now.
      if (!guess.isOpen) this.guesses.push(guess);
    }
  }

  private overlaid(start: Board): Board {
    return this.guesses.reduce((board, { tiles, beats }) => {
      const verdict = this.judge(board, tiles);
      if (typeof verdict === "string") return board;
      return beatsOf(board, verdict.steps)[beats.length - 1]?.board ?? board;
    }, start);
  }

  private judge(board: Board, tiles: TilePair): Prediction | Reason {
    const [a, b] = tiles.map((id) => tileWith(board, id));
    if (!a || !b) return "no_tile";
    return a === b ? "same_tile" : this.predict(board, a, b);
  }
}
