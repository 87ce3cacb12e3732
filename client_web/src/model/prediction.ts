import type { Reason, Step, TilePair } from "../protocol";
import { type AnimationStep, animationsOf } from "./animation";
import { afterStep, type Board, type Tile, tileWith } from "./board";

/** A move's first steps, as far as they can be known without the seed. */
interface Prediction {
  steps: Step[];
  /** The server will add nothing that could change whether a later move is legal. */
  isComplete: boolean;
}

export type Predict = (board: Board, a: Tile, b: Tile) => Prediction | Reason;

interface PendingMove {
  readonly tiles: TilePair;
  /** What to show now. */
  readonly animations: readonly AnimationStep[];
  /** Why the move looks illegal. */
  readonly reason: Reason | null;
  /** Whether to send the move: it looks legal, or tiles still unknown may make it so. */
  readonly mustSend: boolean;
  readonly isWhole: boolean;
}

/** The server's confirmed board, with a prediction applied for each unanswered move. */
export class PredictedBoard {
  private pending: PendingMove[] = [];

  constructor(
    public confirmed: Board,
    private readonly predict: Predict,
  ) {}

  get board(): Board {
    return this.withPending(this.confirmed);
  }

  get hasPending(): boolean {
    return this.pending.length > 0;
  }

  add(tiles: TilePair): PendingMove {
    const isSure = this.pending.every(({ isWhole }) => isWhole);
    const { board } = this;
    const prediction = this.predictMove(board, tiles);
    const move: PendingMove =
      typeof prediction === "string"
        ? { tiles, animations: [], reason: prediction, mustSend: !isSure, isWhole: isSure }
        : {
            tiles,
            // While earlier moves are incomplete, show only what is easy to undo.
            animations: animationsOf(
              board,
              isSure ? prediction.steps : prediction.steps.slice(0, 1),
            ),
            reason: null,
            mustSend: true,
            isWhole: prediction.isComplete,
          };
    if (move.mustSend) this.pending.push(move);
    return move;
  }

  /**
   * Takes the answer to the oldest move, with no steps if refused. Returns what is not yet shown.
   */
  answer(steps: readonly Step[]): { move: PendingMove | undefined; animations: AnimationStep[] } {
    const move = this.pending.shift();
    const unshown = animationsOf(this.confirmed, steps).slice(move?.animations.length ?? 0);
    this.confirmed = steps.reduce(afterStep, this.confirmed);
    return {
      move,
      animations: unshown.map((animation) => ({
        ...animation,
        board: this.withPending(animation.board),
      })),
    };
  }

  /** Restarts from a snapshot, and predicts again the moves that it does not include. */
  reset(confirmed: Board, unanswered: readonly TilePair[]): void {
    this.confirmed = confirmed;
    this.pending = [];
    for (const tiles of unanswered) {
      const move = this.add(tiles);
      // The move was sent, so it will be answered even if it now looks illegal.
      if (!move.mustSend) this.pending.push(move);
    }
  }

  private withPending(start: Board): Board {
    return this.pending.reduce((board, { tiles, animations }) => {
      const prediction = this.predictMove(board, tiles);
      if (typeof prediction === "string") return board;
      return animationsOf(board, prediction.steps)[animations.length - 1]?.board ?? board;
    }, start);
  }

  private predictMove(board: Board, tiles: TilePair): Prediction | Reason {
    const [a, b] = tiles.map((id) => tileWith(board, id));
    if (!a || !b) return "no_tile";
    return a === b ? "same_tile" : this.predict(board, a, b);
  }
}
