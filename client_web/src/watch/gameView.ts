import type { BoardAnimator } from "../board/animator";
import { titleOf } from "../games";
import { seatName } from "../i18n/names";
import { text } from "../i18n/watch";
import { crownedIn, noteOf, type SeatNote } from "../model/progress";
import type { Room, Seat, Settings } from "../protocol";
import type { RoomStore } from "../state/roomStore";

export interface SeatView {
  seat: Seat;
  score: number;
  moves: number;
  wins: number;
  note: SeatNote | null;
  /** Null where the tiles may not be seen. */
  animator: BoardAnimator | null;
}

/** A game as a spectator sees it at one moment, live or from a replay. */
export interface GameView {
  settings: Settings;
  goal_score: number | null;
  goal_moves: number | null;
  seatViews: SeatView[];
  /** The seat with the crown. */
  leader: number | null;
}

/** Whether a seat's name and rating are kept off the screen. */
export type Mask = (seat: Seat) => boolean;

export function liveGameView(store: RoomStore, isMasked?: Mask): GameView {
  const { room, game, presence } = store.replica.value;
  const isPlaying = room.phase === "playing";
  const last = isPlaying ? undefined : room.games[room.games.length - 1];
  const seatViews = room.seats.map((seat, index): SeatView => {
    const racer = game?.racers[index];
    const absence = racer ? noteOf(racer, presence.online[index]) : null;
    return {
      seat: isMasked?.(seat) ? anonymous(seat, index) : seat,
      score: last?.scores[index] ?? racer?.score ?? 0,
      moves: racer?.moves ?? 0,
      wins: room.wins[index] ?? 0,
      note: isPlaying ? absence : last?.resigned.includes(index) ? "resigned" : null,
      animator: store.animators.value[index] ?? null,
    };
  });
  const { goal_score = null, goal_moves = null } = game ?? {};
  const leader = crownedIn(store.replica.value);
  return { settings: room.settings, goal_score, goal_moves, seatViews, leader };
}

function anonymous(seat: Seat, index: number): Seat {
  const player = { ...seat.player, name: text.playerNumber(index + 1) };
  return { ...seat, player, level: null, rating: null };
}

export function seatsOf({ seatViews }: GameView): Seat[] {
  return seatViews.map(({ seat }) => seat);
}

/** "Ada vs Bo", or "Ada, Bo and 6 more". */
export function playersTitle(seats: readonly Seat[]): string {
  const [first = "", second, ...rest] = seats.map(seatName);
  if (second === undefined) return first;
  return rest.length > 0 ? text.andMore(first, second, rest.length) : text.versus(first, second);
}

/** The game's title, and the score of its series. */
export function seriesOf({ settings, games, wins, phase }: Room): string {
  const title = titleOf(settings.rules);
  if (settings.first_to === 1) return title;
  const number = Math.max(1, games.length + (phase === "finished" ? 0 : 1));
  const tally = wins.length === 2 ? [wins.join("–")] : [];
  return [title, text.game(number), ...tally, text.firstTo(settings.first_to)].join(" · ");
}
