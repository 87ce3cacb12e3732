import { text as common } from "../i18n/common";
import type { PlayedMatch } from "../i18n/explanation";
import { text as mass } from "../i18n/mass";
import { winnerOf, winningTeam } from "../model/progress";
import { isLarge } from "../model/replica";
import type { Playback, Replay, Seat } from "../protocol";
import { type GameView, playersTitle, type SeatView } from "../watch/gameView";
import { sampleOf, teamsOf } from "../watch/lead";
import type { ReplayPlayer } from "./replayPlayer";

export function seatsIn({ players, games }: Replay): Seat[] {
  return players.map(({ name, bot, ghost = false, level = null }, seat) => ({
    player: { id: "", name, bot },
    level,
    ready: true,
    rematch: null,
    rating: null,
    ghost,
    team: games[0]?.teams?.[seat],
  }));
}

export function titleIn(replay: Replay): string {
  return isLarge(replay.settings)
    ? `${mass.massRace} · ${common.players(replay.players.length)}`
    : playersTitle(seatsIn(replay));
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
  const { goal_score, goal_moves, ice_limits } = replayIndex.game;
  const position = player.position.value;
  const isOver = player.isAtEnd.value;
  const decided = replay.games.slice(0, number + Number(isOver));
  const resigned = player.resigned.value;
  const seats = seatsIn(replay);
  const seatViews = seats.map((seat, index): SeatView => {
    const { score = 0, meter } = replayIndex.racers[position]?.[index] ?? {};
    return {
      seat,
      score,
      meter,
      resigned: resigned.includes(index),
      moves: replayIndex.movesBy(index, position),
      wins: decided.filter(({ outcome, places }) => outcome === "won" && places[index] === 1)
        .length,
      note: resigned.includes(index) ? "resigned" : null,
      animator: animators[index] ?? null,
    };
  });
  const [teams, places] = [teamsOf(seats), replay.games[number]?.places ?? []];
  const winner = teams.length > 0 ? winningTeam(places, teams) : winnerOf(places);
  const side = isOver ? winner : sampleOf(0, seatViews, teams, replayIndex.game).leader;
  return {
    settings: replay.settings,
    goal_score,
    goal_moves,
    ice_limits,
    seatViews,
    leader: teams.length > 0 ? null : side,
    leadingTeam: teams.length > 0 ? side : null,
    clock: () => player.ms.value,
    exchanges: player.exchanges,
    seeks: player.seeks.value,
  };
}

/** A ghost's final score, and the time on its own clock at which it reached that. */
export function ghostResult(replay: Replay, number: number, seat: number) {
  const game = replay.games[number];
  const last = game?.moves.filter((move) => move.seat === seat).pop();
  if (!game || !last) return null;
  return { score: game.scores[seat] ?? 0, ms: Math.max(0, last.ms - (game.credits[seat] ?? 0)) };
}
