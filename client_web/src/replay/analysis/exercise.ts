import { batch, signal } from "@preact/signals";
import { BoardAnimator } from "../../board/animator";
import { BoardController } from "../../board/controller";
import { type Board, boardFrom, cellOf, tileWith } from "../../model/board";
import type { CostlyPosition, Rules, TilePair } from "../../protocol";
import { type FlatMove, optionFor, stepsOf, type Verdict, verdictOn } from "./position";

interface Try {
  verdict: Verdict;
  points: number;
  /** How long the player had looked. */
  ms: number;
}

/** One position on a playable board. It answers each move from the analysis, as a server would. */
export class Exercise {
  readonly board: Board;
  readonly animator: BoardAnimator;
  readonly controller: BoardController;
  readonly latestTry = signal<Try | null>(null);
  /** The board shows what a try did, and no longer the position. */
  readonly hasMoved = signal(false);
  readonly isShown = signal(false);
  private startedAt = performance.now();

  constructor(
    readonly position: CostlyPosition,
    private readonly rules: Rules,
  ) {
    this.board = boardFrom(position.board);
    this.animator = new BoardAnimator(this.board);
    // The controller sends a move before it has shown its prediction.
    this.controller = new BoardController(this.animator, rules, (tiles) =>
      queueMicrotask(() => this.answer(tiles)),
    );
  }

  setUp(): void {
    this.controller.reset(this.board, []);
    this.controller.selected.value = this.controller.mistake.value = null;
    this.hasMoved.value = false;
  }

  restart(): void {
    batch(() => {
      this.setUp();
      this.latestTry.value = null;
      this.isShown.value = false;
    });
    this.startedAt = performance.now();
  }

  show(): void {
    batch(() => {
      this.setUp();
      this.latestTry.value = null;
      this.isShown.value = true;
    });
  }

  private answer(tiles: TilePair): void {
    const move = tiles.flatMap((id) => tileWith(this.board, id) ?? []).flatMap(cellOf) as FlatMove;
    const option = optionFor(this.position, move);
    batch(() => {
      this.controller.onAnswer(option ? stepsOf(option, this.board, this.rules) : "no_tile");
      if (!option) return;
      const [verdict, ms] = [verdictOn(this.position, option), performance.now() - this.startedAt];
      this.latestTry.value = { verdict, points: option.points, ms };
      this.hasMoved.value = true;
    });
  }
}
