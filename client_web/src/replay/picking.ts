/** A mass race is replayed and analysed for a few of its players at a time. */

import type { Playback, Replay } from "../protocol";

const FIRST_PICKED = 3;

/** The seats by place, the best first. */
export function byPlace({ places }: Pick<Replay, "places">): number[] {
  return [...places.keys()].sort((a, b) => (places[a] ?? 0) - (places[b] ?? 0));
}

/** The viewer and the winner, or the podium for a viewer who did not play. */
export function firstPicked(replay: Pick<Replay, "places">, own: number | null): number[] {
  const best = byPlace(replay);
  if (own === null) return best.slice(0, FIRST_PICKED);
  return [own, ...best.filter((seat) => seat !== own).slice(0, 1)];
}

export function only<T>(bySeat: readonly T[], picked: readonly number[]): T[] {
  return picked.flatMap((seat) => bySeat.slice(seat, seat + 1));
}

/** The race as if only these seats had played, numbered in this order. They keep their places. */
export function narrowed(replay: Replay, game: Playback, picked: readonly number[]) {
  const renumbered = <T extends { seat: number }>(all: readonly T[]) =>
    all.flatMap((it) => (picked.includes(it.seat) ? { ...it, seat: picked.indexOf(it.seat) } : []));
  const games = replay.games.map((record) => ({
    ...record,
    moves: renumbered(record.moves),
    resignations: renumbered(record.resignations).map((it) => ({
      ...it,
      after_moves: renumbered(record.moves.slice(0, it.after_moves)).length,
    })),
    credits: only(record.credits, picked),
    scores: only(record.scores, picked),
    places: only(record.places, picked),
  }));
  return {
    replay: { ...replay, games, players: only(replay.players, picked) },
    game: { ...game, moves: renumbered(game.moves) },
  };
}
