import type { Replay, Seat } from "../protocol";
import type { Contest } from "../watch/contest";
import type { Projector } from "./projector";

export function seatsIn({ players }: Replay): Seat[] {
  return players.map(({ name, bot, ghost = false, level = null }) => ({
    player: { id: "", name, bot },
    level,
    ready: true,
    rematch: null,
    rating: null,
    ghost,
  }));
}

/** The game where the projector stands. */
export function contestIn(replay: Replay, number: number, projector: Projector): Contest {
  const { reel, stages } = projector;
  const { goal_score, goal_moves } = reel.game;
  const position = projector.position.value;
  const isOver = projector.isAtEnd.value;
  const decided = replay.games.slice(0, number + Number(isOver));
  const resignations = replay.games[number]?.resignations ?? [];
  const contenders = seatsIn(replay).map((seat, index) => ({
    seat,
    score: reel.samples[position]?.scores[index] ?? 0,
    moves: reel.movesBy(index, position),
    wins: decided.filter(({ outcome, places }) => outcome === "won" && places[index] === 1).length,
    note: resignations.some((it) => it.seat === index && (isOver || it.after_moves < position))
      ? ("resigned" as const)
      : null,
    stage: stages[index] ?? null,
  }));
  return { settings: replay.settings, goal_score, goal_moves, contenders };
}

/** What a ghost would do: its score, and the time on its own screen at which it reached it. */
export function runOf(replay: Replay, number: number, seat: number) {
  const game = replay.games[number];
  const last = game?.moves.filter((move) => move.seat === seat).pop();
  if (!game || !last) return null;
  return { score: game.scores[seat] ?? 0, ms: Math.max(0, last.ms - (game.credits[seat] ?? 0)) };
}
