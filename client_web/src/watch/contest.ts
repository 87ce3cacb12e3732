import type { Stage } from "../board/stage";
import { lookOf } from "../games";
import type { Room, Seat, Settings } from "../protocol";
import type { Table } from "../state/table";
import { seatName } from "../text/names";
import { text } from "../text/watch";

export interface Contender {
  seat: Seat;
  score: number;
  moves: number;
  wins: number;
  note: "done" | "away" | "resigned" | null;
  /** Null where the tiles may not be seen. */
  stage: Stage | null;
}

/** A game as an onlooker sees it at one moment, live or from a replay. */
export interface Contest {
  settings: Settings;
  goal_score: number | null;
  goal_moves: number | null;
  contenders: Contender[];
}

/** Whether a seat's name and rating are kept off the screen. */
export type Mask = (seat: Seat) => boolean;

export function contestAt(table: Table, isMasked?: Mask): Contest {
  const { room, game, presence } = table.mirror.value;
  const isPlaying = room.phase === "playing";
  const last = isPlaying ? undefined : room.games[room.games.length - 1];
  const contenders = room.seats.map((seat, index): Contender => {
    const racer = game?.racers[index];
    const absence = !racer?.racing ? "done" : presence.online[index] ? null : "away";
    return {
      seat: isMasked?.(seat) ? anonymous(seat, index) : seat,
      score: last?.scores[index] ?? racer?.score ?? 0,
      moves: racer?.moves ?? 0,
      wins: room.wins[index] ?? 0,
      note: isPlaying ? absence : last?.resigned.includes(index) ? "resigned" : null,
      stage: table.stages.value[index] ?? null,
    };
  });
  const { goal_score = null, goal_moves = null } = game ?? {};
  return { settings: room.settings, goal_score, goal_moves, contenders };
}

function anonymous(seat: Seat, index: number): Seat {
  const player = { ...seat.player, name: text.playerNumber(index + 1) };
  return { ...seat, player, level: null, rating: null };
}

export function seatsOf({ contenders }: Contest): Seat[] {
  return contenders.map(({ seat }) => seat);
}

/** "Ada vs Bo", or "Ada, Bo and 6 more". */
export function billing(seats: readonly Seat[]): string {
  const [first = "", second, ...rest] = seats.map(seatName);
  if (second === undefined) return first;
  return rest.length > 0 ? text.andMore(first, second, rest.length) : text.versus(first, second);
}

/** The game, and where its series stands. */
export function seriesOf({ settings, games, wins, phase }: Room): string {
  const { title } = lookOf(settings.rules.game);
  if (settings.first_to === 1) return title;
  const number = Math.max(1, games.length + (phase === "finished" ? 0 : 1));
  const tally = wins.length === 2 ? [wins.join("–")] : [];
  return [title, text.game(number), ...tally, text.firstTo(settings.first_to)].join(" · ");
}
