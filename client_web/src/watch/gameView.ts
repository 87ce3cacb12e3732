import type { BoardAnimator } from "../board/animator";
import { TEAMS } from "../components/team";
import { titleOf } from "../games";
import { seatName } from "../i18n/names";
import { teamName } from "../i18n/race";
import { text } from "../i18n/watch";
import type { ExchangeFeed } from "../model/battle";
import { type Contender, crownedIn, crownedTeamIn, noteOf, type SeatNote } from "../model/progress";
import type { IceLimits, Room, Seat, Settings } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import { teamsOf } from "./lead";

export interface SeatView extends Contender {
  seat: Seat;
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
  ice_limits: IceLimits | null;
  seatViews: SeatView[];
  /** The seat with the crown. With teams, a team has it. */
  leader: number | null;
  leadingTeam: number | null;
  /** The time on the match clock. */
  clock: () => number;
  exchanges: ExchangeFeed;
  /** Counts a replay's seeks, which meters follow at once. */
  seeks?: number;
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
    const finish = last?.explanation?.ranking.find((it) => it.seat === index);
    const resigned = last ? last.resigned.includes(index) : racer?.resigned;
    const ending = finish?.status === "knocked_out" ? "out" : resigned ? "resigned" : null;
    return {
      seat: isMasked?.(seat) ? anonymous(seat, index) : seat,
      score: last?.scores[index] ?? racer?.score ?? 0,
      moves: racer?.moves ?? 0,
      wins: room.wins[index] ?? 0,
      resigned,
      meter: racer?.meter,
      note: isPlaying ? absence : ending,
      animator: store.animators.value[index] ?? null,
    };
  });
  const { goal_score = null, goal_moves = null, ice_limits = null } = game ?? {};
  return {
    settings: room.settings,
    goal_score,
    goal_moves,
    ice_limits,
    seatViews,
    leader: crownedIn(store.replica.value),
    leadingTeam: crownedTeamIn(store.replica.value),
    clock: store.clock,
    exchanges: store.exchanges,
  };
}

export function anonymous(seat: Seat, index: number): Seat {
  const player = { ...seat.player, name: text.playerNumber(index + 1) };
  return { ...seat, player, level: null, rating: null };
}

export function seatsOf({ seatViews }: GameView): Seat[] {
  return seatViews.map(({ seat }) => seat);
}

/** The seats' numbers, with those of each team together. */
export function byTeam(seats: readonly Seat[]): number[] {
  return [...seats.keys()].sort((a, b) => (seats[a]?.team ?? 0) - (seats[b]?.team ?? 0));
}

/** "Ada vs Bo", "Ada, Bo and 6 more", or the two teams. */
export function playersTitle(seats: readonly Seat[]): string {
  if (teamsOf(seats).length > 0) return text.versus(teamName(0), teamName(1));
  const [first = "", second, ...rest] = seats.map(seatName);
  if (second === undefined) return first;
  return rest.length > 0 ? text.twoAndMore(first, second, rest.length) : text.versus(first, second);
}

/** The game's title, and the score of its series. */
export function seriesOf({ settings, seats, games, wins, phase }: Room): string {
  const title = titleOf(settings.rules);
  if (settings.first_to === 1) return title;
  const number = Math.max(1, games.length + (phase === "finished" ? 0 : 1));
  const bySide = settings.teams
    ? TEAMS.map((team) => wins[teamsOf(seats).indexOf(team)] ?? 0)
    : wins;
  const tally = bySide.length === 2 ? [bySide.join("–")] : [];
  return [title, text.game(number), ...tally, text.firstTo(settings.first_to)].join(" · ");
}
