import type { Mirror, Standing } from "./mirror";

/** The seat that is ahead of all others, if there is one. Nobody leads a race of one. */
export function leaderOf(racers: readonly Pick<Standing, "score">[]): number | null {
  if (racers.length < 2) return null;
  const scores = racers.map(({ score }) => score);
  const best = Math.max(...scores);
  return scores.indexOf(best) === scores.lastIndexOf(best) ? scores.indexOf(best) : null;
}

/** How far along each seat is, from 0 to 1. With no score to reach, the leader keeps the game's pace. */
export function progressOf(game: NonNullable<Mirror["game"]>, seconds: number): number[] {
  const { racers, goal_score, goal_moves, ms } = game;
  const mostMoves = Math.max(...racers.map(({ moves }) => moves));
  const spent = Math.max(ms / 1000 / seconds, goal_moves ? mostMoves / goal_moves : 0);
  const best = Math.max(1, ...racers.map(({ score }) => score));
  const finish = goal_score ?? best / (0.1 + 0.9 * Math.min(1, spent));
  return racers.map(({ score }) => Math.min(1, score / finish));
}
