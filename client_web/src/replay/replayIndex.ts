import { afterStep, type Board, boardFrom } from "../model/board";
import type { Contender } from "../model/progress";
import type { Meter, Playback, Resignation, Seat, ShownMove } from "../protocol";
import { leadPeriods, type Sample, sampleOf, teamsOf } from "../watch/lead";

const MOVES_A_CHECKPOINT = 32;

/** A recorded game. A position in it is the number of moves, by all seats, that have been made. */
export class ReplayIndex {
  /** Each seat's score and meter at each position. */
  readonly racers: readonly (readonly Contender[])[];
  /** The lead at each position. */
  readonly samples: readonly Sample[];
  readonly lengthMs: number;
  /** The positions at which the lead changed hands. */
  readonly leadChanges: readonly number[];
  /** For each seat, the indexes of its moves. */
  private readonly turns: number[][];
  private readonly checkpoints: Board[][];

  constructor(
    readonly game: Playback,
    seats: readonly Seat[],
    readonly resignations: readonly Resignation[],
  ) {
    const first = boardFrom(game.board);
    this.checkpoints = seats.map(() => [first]);
    this.turns = this.checkpoints.map(() => []);
    const teams = teamsOf(seats);
    let racers: Contender[] = seats.map((_, seat) => ({
      score: 0,
      meter: game.ice_limits && emptyMeter(seat),
    }));
    const [positions, samples] = [[racers], [sampleOf(0, racers, teams, game)]];
    for (const [index, move] of game.moves.entries()) {
      this.turns[move.seat]?.push(index);
      const resigned = this.resignedBy(index, move.ms);
      racers = racers.map(({ score, meter }, seat) => ({
        score: seat === move.seat ? move.score : score,
        meter: move.exchange?.meters.find((it) => it.seat === seat) ?? meter,
        resigned: resigned.includes(seat),
      }));
      positions.push(racers);
      samples.push(sampleOf(move.ms, racers, teams, game));
    }
    this.racers = positions;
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

function emptyMeter(seat: number): Meter {
  return { seat, waiting: [], iced: [], shields: 0, out: false };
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
