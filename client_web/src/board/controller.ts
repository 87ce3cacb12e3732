import { batch, signal } from "@preact/signals";
import { definitionOf } from "../games";
import { areAdjacent, type Board, haveSameLayout, type Tile, tileWith } from "../model/board";
import { PredictedBoard } from "../model/prediction";
import type { Reason, Rules, Step, TilePair } from "../protocol";
import type { BoardAnimator } from "./animator";

const MISTAKE_MS = 1800;
/** The longest pause between two moves of a streak. */
export const STREAK_MS = 3000;

export interface Mistake {
  readonly reason: Reason;
  readonly tiles: TilePair;
  /** The move was shown as made, and then the server refused it. */
  readonly wasRolledBack: boolean;
}

/**
 * Handles input on the player's board. It shows a predicted move at once, and corrects the board
 * when the server answers.
 */
export class BoardController {
  readonly selected = signal<number | null>(null);
  readonly hinted = signal<readonly number[]>([]);
  readonly mistake = signal<Mistake | null>(null);
  readonly streak = signal(0);
  /** Whether any move is still unanswered. */
  readonly hasPending = signal(false);
  private readonly swaps: boolean;
  private readonly predicted: PredictedBoard;
  private mistakeTimer: ReturnType<typeof setTimeout> | undefined;
  private streakTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly animator: BoardAnimator,
    rules: Rules,
    private readonly send: (tiles: TilePair) => void,
  ) {
    const definition = definitionOf(rules.game);
    this.swaps = definition.swaps;
    this.predicted = new PredictedBoard(animator.latest, definition.predictor(rules));
  }

  /** Selects a tile. Returns whether that made a move. */
  pick(tile: Tile): boolean {
    const first = tileWith(this.animator.frame.peek().board, this.selected.peek());
    if (first?.id === tile.id) this.selected.value = null;
    else if (tile.iced && tileWith(this.animator.latest, tile.id)?.iced) {
      this.showMistake({ reason: "iced", tiles: [tile.id, tile.id], wasRolledBack: false });
    } else if (!first || (this.swaps && !this.areNeighbours(first, tile))) {
      this.selected.value = tile.id;
    } else return this.play([first.id, tile.id]);
    return false;
  }

  play(tiles: TilePair): boolean {
    return batch(() => {
      const { animations, reason, mustSend } = this.predicted.add(tiles);
      this.selected.value = reason && !this.swaps ? tiles[1] : null;
      this.hasPending.value = this.predicted.hasPending;
      if (mustSend) this.send(tiles);
      if (reason) {
        this.showMistake({ reason, tiles, wasRolledBack: false });
        return false;
      }
      this.hinted.value = [];
      this.mistake.value = null;
      this.lengthenStreak();
      this.animator.skipTo(animations);
      return true;
    });
  }

  /** Takes the server's answer to the oldest unanswered move. */
  onAnswer(answer: readonly Step[] | Reason): void {
    const isRefusal = typeof answer === "string";
    const { move, animations } = this.predicted.answer(isRefusal ? [] : answer);
    const { board } = this.predicted;
    this.animator.enqueue(animations);
    if (!haveSameLayout(this.animator.latest, board))
      this.animator.enqueue([{ kind: "swap", board }]);
    this.hasPending.value = this.predicted.hasPending;
    if (move?.reason && !isRefusal) this.mistake.value = null;
    if (move && !move.reason && isRefusal) {
      this.showMistake({ reason: answer, tiles: move.tiles, wasRolledBack: true });
    }
  }

  /** Restarts from the server's board, and predicts the unanswered moves again. */
  reset(board: Board, unanswered: readonly TilePair[]): void {
    this.predicted.reset(board, unanswered);
    this.hasPending.value = this.predicted.hasPending;
    if (!haveSameLayout(this.animator.latest, this.predicted.board))
      this.animator.jump(this.predicted.board);
  }

  /** Undoes the predicted moves, for when no more answers will come. */
  dropPredictions(): void {
    this.reset(this.predicted.confirmed, []);
  }

  get showsHint(): boolean {
    const hinted = this.hinted.peek();
    return hinted.length > 0 && hinted.every((id) => tileWith(this.animator.latest, id));
  }

  showHint(tiles: TilePair): void {
    this.hinted.value = tiles;
  }

  /** Whether the tiles are adjacent on screen, or will be once they have fallen. */
  private areNeighbours(first: Tile, second: Tile): boolean {
    const [a, b] = [first, second].map(({ id }) => tileWith(this.animator.latest, id));
    return areAdjacent(first, second) || (!!a && !!b && areAdjacent(a, b));
  }

  private lengthenStreak(): void {
    this.streak.value++;
    clearTimeout(this.streakTimer);
    this.streakTimer = setTimeout(() => {
      this.streak.value = 0;
    }, STREAK_MS);
  }

  private showMistake(mistake: Mistake): void {
    this.mistake.value = mistake;
    clearTimeout(this.mistakeTimer);
    this.mistakeTimer = setTimeout(() => {
      this.mistake.value = null;
    }, MISTAKE_MS);
  }
}
