import type { Game, Meter, Outcome } from "../protocol";
import { iceIn } from "./battle";
import { isLarge, type RacerState, type RoomReplica } from "./replica";

/** What decides a seat's place in the game in play. It has a meter in a battle. */
export interface Contender {
  score: number;
  resigned?: boolean;
  meter?: Meter | null;
}

interface TeamStanding {
  score: number;
  /** Of the players who are still in. */
  ice: number;
  playersIn: number;
}

type Teams = readonly (number | null | undefined)[];

/** The seat that would win if the time ran out now. Nobody leads a race of one. */
export function leaderOf(racers: readonly Contender[], hasGoal = false): number | null {
  return bestOf(racers.map((racer) => meritOf(standingOf([racer]), hasGoal)));
}

/** By team. `teams` has each seat's. */
export function teamStandings(racers: readonly Contender[], teams: Teams): TeamStanding[] {
  return [0, 1].map((team) => standingOf(racers.filter((_, seat) => teams[seat] === team)));
}

/** The team that would win if the time ran out now. */
export function leadingTeam(
  racers: readonly Contender[],
  teams: Teams,
  hasGoal: boolean,
): number | null {
  // Outside a battle, a team needs only one player who has not resigned.
  const mostCounted = racers.some(({ meter }) => meter) ? racers.length : 1;
  return bestOf(
    teamStandings(racers, teams).map((it) =>
      meritOf({ ...it, playersIn: Math.min(it.playersIn, mostCounted) }, hasGoal),
    ),
  );
}

/** The seat that has first place to itself. */
export function winnerOf(places: readonly number[]): number | null {
  return bestOf(places.map((place) => [-place]));
}

/** Whether this seat, alone or with its team, won the game or the match. */
export function isWonBy(
  result: { outcome: Outcome; places: readonly number[] } | null | undefined,
  seat: number | null,
): boolean {
  return result?.outcome === "won" && result.places[seat ?? -1] === 1;
}

/** The team that has first place to itself. */
export function winningTeam(places: readonly number[], teams: Teams): number | null {
  return winnerOf([0, 1].map((team) => places[teams.indexOf(team)] ?? 0));
}

/**
 * The seat with the crown: the leader of the game in play, or else the winner of the last. With
 * teams no seat has it.
 */
export function crownedIn({ room, game, standing }: RoomReplica): number | null {
  if (room.settings.teams) return null;
  if (isLarge(room.settings) && room.phase === "playing")
    return standing?.near.find(({ place, score }) => place === 1 && score > 0)?.seat ?? null;
  if (room.phase === "playing") return leaderOf(game?.racers ?? [], !!game?.goal_score);
  return winnerOf(room.games.at(-1)?.places ?? []);
}

export function crownedTeamIn({ room, game }: RoomReplica): number | null {
  const teams = room.seats.map(({ team }) => team);
  if (room.phase === "playing") return leadingTeam(game?.racers ?? [], teams, !!game?.goal_score);
  return winningTeam(room.games.at(-1)?.places ?? [], teams);
}

/** One number for how well a side stands: its score, or with `knockout` the ice it can still take. */
export function strengthOf({ score, ice, playersIn }: TeamStanding, knockout?: number): number {
  return knockout ? Math.max(playersIn, playersIn * knockout - ice) : score;
}

export function standingOf(players: readonly Contender[]): TeamStanding {
  const stillIn = players.filter(({ resigned, meter }) => !resigned && !meter?.out);
  return {
    score: players.reduce((sum, { score }) => sum + score, 0),
    ice: stillIn.reduce((sum, { meter }) => sum + (meter ? iceIn(meter) : 0), 0),
    playersIn: stillIn.length,
  };
}

/** Whether a battle still has two sides. Its room takes a moment to end after the last knockout. */
export function isContested(racers: readonly Contender[], teams: Teams): boolean {
  const sides = racers.flatMap((racer, seat) =>
    standingOf([racer]).playersIn ? [teams[seat] ?? seat] : [],
  );
  return new Set(sides).size > 1;
}

/** Compared in order, as in the engine's ranking. A goal counts for more than ice does. */
function meritOf({ score, ice, playersIn }: TeamStanding, hasGoal: boolean): number[] {
  if (playersIn === 0) return [0];
  return hasGoal ? [playersIn, score, -ice] : [playersIn, -ice, score];
}

function bestOf(merits: readonly (readonly number[])[]): number | null {
  const beats = (one: readonly number[], other: readonly number[]) =>
    (one.map((value, at) => value - (other[at] ?? 0)).find((gap) => gap !== 0) ?? 0) > 0;
  const best = merits.findIndex((one) =>
    merits.every((other) => other === one || beats(one, other)),
  );
  return merits.length > 1 && best >= 0 ? best : null;
}

/**
 * Each seat's progress from 0 to 1. With no goal score, the leader's is the share of the game
 * played.
 */
export function progressOf(
  game: Pick<Game, "goal_score" | "goal_moves" | "ms"> & {
    racers: Pick<RacerState, "score" | "moves">[];
  },
  seconds: number,
): number[] {
  const { racers, goal_score, goal_moves, ms } = game;
  const mostMoves = Math.max(...racers.map(({ moves }) => moves));
  const spent = Math.max(ms / 1000 / seconds, goal_moves ? mostMoves / goal_moves : 0);
  const best = Math.max(1, ...racers.map(({ score }) => score));
  const finish = goal_score ?? best / (0.1 + 0.9 * Math.min(1, spent));
  return racers.map(({ score }) => Math.min(1, score / finish));
}

export type SeatNote = "resigned" | "out" | "done" | "away";

/** Why a seat is not moving in the game in play. */
export function noteOf(racer: RacerState, isOnline: boolean | undefined): SeatNote | null {
  if (racer.meter?.out) return "out";
  if (!racer.racing) return racer.resigned ? "resigned" : "done";
  return isOnline ? null : "away";
}
