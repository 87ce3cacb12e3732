import type { RacerState, RoomReplica } from "./replica";

type Contender = Pick<RacerState, "score"> & { resigned?: boolean };

/** The seat that is ahead of all others still in the race. Nobody leads a race of one. */
export function leaderOf(racers: readonly Contender[]): number | null {
  return bestOf(racers.map(({ score, resigned }) => (resigned ? -1 : score)));
}

/** The seat that has first place to itself. */
export function winnerOf(places: readonly number[]): number | null {
  return bestOf(places.map((place) => -place));
}

/** The seat with the crown: the leader of the game in play, or else the winner of the last. */
export function crownedIn({ room, game }: RoomReplica): number | null {
  if (room.phase === "playing") return leaderOf(game?.racers ?? []);
  return winnerOf(room.games[room.games.length - 1]?.places ?? []);
}

function bestOf(values: readonly number[]): number | null {
  const best = Math.max(...values);
  const first = values.indexOf(best);
  return values.length > 1 && first === values.lastIndexOf(best) ? first : null;
}

/**
 * Each seat's progress from 0 to 1. With no goal score, the leader's is the share of the game
 * played.
 */
export function progressOf(game: NonNullable<RoomReplica["game"]>, seconds: number): number[] {
  const { racers, goal_score, goal_moves, ms } = game;
  const mostMoves = Math.max(...racers.map(({ moves }) => moves));
  const spent = Math.max(ms / 1000 / seconds, goal_moves ? mostMoves / goal_moves : 0);
  const best = Math.max(1, ...racers.map(({ score }) => score));
  const finish = goal_score ?? best / (0.1 + 0.9 * Math.min(1, spent));
  return racers.map(({ score }) => Math.min(1, score / finish));
}

export type SeatNote = "resigned" | "done" | "away";

/** Why a seat is not moving in the game in play. */
export function noteOf(racer: RacerState, isOnline: boolean | undefined): SeatNote | null {
  if (!racer.racing) return racer.resigned ? "resigned" : "done";
  return isOnline ? null : "away";
}
