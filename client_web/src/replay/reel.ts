import { afterStep, type Board, boardFrom } from "../model/board";
import type { Playback, ShownMove } from "../protocol";
import type { Sample } from "../watch/lead";

const MOVES_A_CHECKPOINT = 32;

/** A recorded game. A position in it is the number of moves, by all seats, that have been made. */
export class Reel {
  /** By position. */
  readonly samples: readonly Sample[];
  readonly lengthMs: number;
  /** By seat: the indexes of its own moves. */
  private readonly turns: number[][];
  private readonly checkpoints: Board[][];

  constructor(
    readonly game: Playback,
    seats: number,
  ) {
    const first = boardFrom(game.board);
    this.checkpoints = Array.from({ length: seats }, () => [first]);
    this.turns = this.checkpoints.map(() => []);
    let scores = this.checkpoints.map(() => 0);
    const samples = [{ ms: 0, scores }];
    for (const [index, { seat, ms, score }] of game.moves.entries()) {
      this.turns[seat]?.push(index);
      scores = scores.map((old, other) => (other === seat ? score : old));
      samples.push({ ms, scores });
    }
    this.samples = samples;
    this.lengthMs = Math.max(1, game.ends_ms, this.timeOf(game.moves.length));
  }

  timeOf(position: number): number {
    return this.samples[position]?.ms ?? 0;
  }

  positionAt(ms: number): number {
    return countWhile(this.game.moves, (move) => move.ms <= ms);
  }

  movesBy(seat: number, position: number): number {
    return countWhile(this.turns[seat] ?? [], (index) => index < position);
  }

  /** The position just after the move that comes next, or after the one before the last. */
  neighbour(position: number, way: 1 | -1, seat: number | null): number | null {
    if (seat === null)
      return position + way > this.game.moves.length ? null : Math.max(0, position + way);
    const index = this.turns[seat]?.[this.movesBy(seat, position) - 1 + way];
    return index !== undefined ? index + 1 : way < 0 ? 0 : null;
  }

  boardAt(seat: number, position: number): Board {
    const checkpoints = this.checkpoints[seat] ?? [];
    const wanted = this.movesBy(seat, position);
    const known = Math.min(checkpoints.length - 1, Math.floor(wanted / MOVES_A_CHECKPOINT));
    let board = checkpoints[known] as Board;
    for (let made = known * MOVES_A_CHECKPOINT; made < wanted; ) {
      const { steps } = this.game.moves[this.turns[seat]?.[made++] ?? -1] as ShownMove;
      board = steps.reduce(afterStep, board);
      if (made === checkpoints.length * MOVES_A_CHECKPOINT) checkpoints.push(board);
    }
    return board;
  }
}

/** How many items pass a test that only a first part of them passes. */
function countWhile<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}
