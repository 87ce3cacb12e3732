import { afterStep, type Board, boardFrom } from "../model/board";
import type { Playback, Resignation, ShownMove } from "../protocol";
import { leadPeriods, type Sample } from "../watch/lead";

const MOVES_A_CHECKPOINT = 32;

/** A recorded game. A position in it is the number of moves, by all seats, that have been made. */
export class ReplayIndex {
  /** The scores at each position. */
  readonly samples: readonly Sample[];
  readonly lengthMs: number;
  /** The positions at which the lead changed hands. */
  readonly leadChanges: readonly number[];
  /** For each seat, the indexes of its moves. */
  private readonly turns: number[][];
  private readonly checkpoints: Board[][];

  constructor(
    readonly game: Playback,
    seats: number,
    readonly resignations: readonly Resignation[],
  ) {
    const first = boardFrom(game.board);
    this.checkpoints = Array.from({ length: seats }, () => [first]);
    this.turns = this.checkpoints.map(() => []);
    let scores = this.checkpoints.map(() => 0);
    const samples: Sample[] = [{ ms: 0, scores }];
    for (const [index, { seat, ms, score }] of game.moves.entries()) {
      this.turns[seat]?.push(index);
      scores = scores.map((old, other) => (other === seat ? score : old));
      samples.push({ ms, scores, resigned: this.resignedBy(index, ms) });
    }
    this.samples = samples;
    this.leadChanges = leadPeriods(samples)
      .slice(1)
      .map(({ from }) => samples.indexOf(from));
    this.lengthMs = Math.max(1, game.ends_ms, this.timeOf(game.moves.length));
  }

  /** The seats that have resigned when this many moves are made and the clock shows `ms`. */
  resignedBy(position: number, ms: number): number[] {
    return this.resignations.flatMap((it) =>
      it.after_moves <= position && it.ms <= ms ? it.seat : [],
    );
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

  /** The position one move forwards or back, counting only this seat's moves unless it is null. */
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

/** Counts the leading items that pass, by binary search. No later item may pass. */
function countWhile<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}
