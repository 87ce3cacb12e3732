import type { PlayedMatch } from "../i18n/explanation";
import { leaderOf, winnerOf } from "../model/progress";
import type { Playback, Replay, Seat } from "../protocol";
import type { GameView } from "../watch/gameView";
import type { ReplayPlayer } from "./replayPlayer";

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

export function playedMatch(replay: Replay, games: readonly Playback[]): PlayedMatch {
  const explained = replay.games.map((game, number) => ({
    ...game,
    explanation: games[number]?.explanation ?? null,
  }));
  return { ...replay, seats: seatsIn(replay), games: explained };
}

/** The game at the player's current position. */
export function replayGameView(replay: Replay, number: number, player: ReplayPlayer): GameView {
  const { replayIndex, animators } = player;
  const { goal_score, goal_moves } = replayIndex.game;
  const position = player.position.value;
  const isOver = player.isAtEnd.value;
  const decided = replay.games.slice(0, number + Number(isOver));
  const resigned = player.resigned.value;
  const seatViews = seatsIn(replay).map((seat, index) => ({
    seat,
    score: replayIndex.samples[position]?.scores[index] ?? 0,
    moves: replayIndex.movesBy(index, position),
    wins: decided.filter(({ outcome, places }) => outcome === "won" && places[index] === 1).length,
    note: resigned.includes(index) ? ("resigned" as const) : null,
    animator: animators[index] ?? null,
  }));
  const leader = isOver
    ? winnerOf(replay.games[number]?.places ?? [])
    : leaderOf(seatViews.map(({ score, note }) => ({ score, resigned: note === "resigned" })));
  return { settings: replay.settings, goal_score, goal_moves, seatViews, leader };
}

/** A ghost's final score, and the time on its own clock at which it reached that. */
export function ghostResult(replay: Replay, number: number, seat: number) {
  const game = replay.games[number];
  const last = game?.moves.filter((move) => move.seat === seat).pop();
  if (!game || !last) return null;
  return { score: game.scores[seat] ?? 0, ms: Math.max(0, last.ms - (game.credits[seat] ?? 0)) };
}
