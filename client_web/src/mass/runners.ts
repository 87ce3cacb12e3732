import { definitionOf } from "../games";
import { text as race } from "../i18n/race";
import { raceTime } from "../i18n/units";
import { progressOf } from "../model/progress";
import type { RoomReplica } from "../model/replica";
import type { Player, Room, Rules, WholeField } from "../protocol";

/** A player of a mass race, as a list or the track shows them. */
export interface Runner {
  seat: number;
  player: Player;
  place: number;
  score: number;
  /** From 0 at the start to 1 at the line. */
  progress: number;
  /** When they reached the goal, if the game has one. */
  goalMs: number | null;
  isDone: boolean;
  hasResigned: boolean;
}

type Game = NonNullable<RoomReplica["game"]>;
export type Field = Pick<WholeField, "order" | "scores" | "moves" | "finished" | "resigned">;

/** Stands in for the moment between a snapshot, or the start, and the first `field`. */
export function fieldOf({ racers }: Game): Field {
  const seats = [...racers.keys()];
  const scores = racers.map(({ score }) => score);
  return {
    order: [...seats].sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0)),
    scores,
    moves: racers.map(({ moves }) => moves),
    finished: [],
    resigned: seats.filter((seat) => racers[seat]?.resigned),
  };
}

/** The race as it stands, the best first. */
export function runnersIn({ seats, settings }: Room, game: Game, field: Field): Runner[] {
  const racers = field.scores.map((score, seat) => ({ score, moves: field.moves[seat] ?? 0 }));
  const progress = progressOf({ ...game, racers }, settings.rules.seconds);
  const finished = new Map(field.finished);
  return field.order.flatMap((seat, at) => {
    const player = seats[seat]?.player;
    if (!player) return [];
    return {
      seat,
      player,
      place: at + 1,
      score: field.scores[seat] ?? 0,
      progress: progress[seat] ?? 0,
      goalMs: game.goal_score === null ? null : (finished.get(seat) ?? null),
      isDone: finished.has(seat),
      hasResigned: field.resigned.includes(seat),
    };
  });
}

export type Finisher = Omit<Runner, "progress" | "isDone">;

/** The result, the best first. Empty if the race was void. */
export function finishersIn({ seats, games: [game], result }: Room): Finisher[] {
  if (!game || result?.outcome === "void") return [];
  return (game.explanation?.ranking ?? []).flatMap(({ seat, status, ms }) => {
    const player = seats[seat]?.player;
    if (!player) return [];
    return {
      seat,
      player,
      place: game.places[seat] ?? 0,
      score: game.scores[seat] ?? 0,
      goalMs: status === "goal" ? ms : null,
      hasResigned: status === "resigned",
    };
  });
}

/** By its host, or because only idle players were left. */
export function wasEndedEarly({ games: [game] }: Room): boolean {
  return game?.explanation?.ending === "stopped";
}

/** The figure that a player is placed by. */
export function figureOf({ goalMs, score, hasResigned }: Finisher, rules: Rules): string {
  if (hasResigned) return race.resigned;
  return goalMs === null ? definitionOf(rules.game).score(score) : raceTime(goalMs);
}

/** Gives each leader the slot that they had, so that a change of order moves no board. */
export function keepSlots(before: readonly number[], leaders: readonly number[]): number[] {
  const newcomers = leaders.filter((seat) => !before.includes(seat));
  const kept = before.flatMap((seat) =>
    leaders.includes(seat) ? seat : (newcomers.shift() ?? []),
  );
  return [...kept, ...newcomers];
}
