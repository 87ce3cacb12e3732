import type { ComponentChildren } from "preact";
import { Name, SeatBadge } from "../components/player";
import { text as race } from "../i18n/race";
import { winnerOf } from "../model/progress";
import type { GameView, SeatView } from "./gameView";

const standingOf = ({ score, note }: SeatView) => (note === "resigned" ? -1 : score);

/** Lists the seats without boards: by place once there are places, and until then by score. */
export function Scoreboard({ gameView, places }: { gameView: GameView; places?: number[] }) {
  const { seatViews, goal_score } = gameView;
  const best = goal_score ?? Math.max(1, ...seatViews.map(({ score }) => score));
  const rows = seatViews.map((seatView, seat) => ({ seatView, seat }));
  // Two rows that swap with each change of the lead would be hard to read.
  if (places) rows.sort((a, b) => (places[a.seat] ?? 0) - (places[b.seat] ?? 0));
  else if (rows.length > 2) rows.sort((a, b) => standingOf(b.seatView) - standingOf(a.seatView));
  const leader = places ? winnerOf(places) : gameView.leader;
  const shown = places ? { ...gameView, goal_moves: null } : gameView;
  return (
    <ol class={rows.length > 4 ? "scoreboard long" : "scoreboard"}>
      {rows.map(({ seatView, seat }) => (
        <li
          key={seat}
          class={`seat-${seat}`}
          style={{ "--share": Math.min(1, seatView.score / best) }}
          data-seat={places ? undefined : seat}
        >
          <PlayerBar gameView={shown} seatView={seatView} leads={seat === leader}>
            {seatView.note && <small class="tag">{race[seatView.note]}</small>}
          </PlayerBar>
        </li>
      ))}
    </ol>
  );
}

interface PlayerBarProps {
  gameView: GameView;
  seatView: SeatView;
  leads: boolean;
  children?: ComponentChildren;
}

/** A seat's name, its games won and its score, on one line. */
export function PlayerBar({ gameView, seatView, leads, children }: PlayerBarProps) {
  const { seat, score, moves, wins } = seatView;
  const { goal_score, goal_moves, settings } = gameView;
  return (
    <div class={goal_moves === null ? "player-bar" : "player-bar counts-moves"}>
      <SeatBadge seat={seat} leads={leads} />
      <Name seat={seat} isMe={false} />
      {settings.first_to > 1 && <Wins won={wins} needed={settings.first_to} />}
      {goal_moves !== null && <small class="moves-left">{race.left(goal_moves - moves)}</small>}
      {children}
      <span class="score">
        <b key={score}>{score}</b>
        {goal_score !== null && <small> / {goal_score}</small>}
      </span>
    </div>
  );
}

const MOST_PIPS = 4;

function Wins({ won, needed }: { won: number; needed: number }) {
  if (needed > MOST_PIPS) return <small class="wins">{race.wins(won)}</small>;
  return (
    <span class="wins" role="img" aria-label={race.wins(won)}>
      {Array.from({ length: needed }, (_, game) => (
        <i key={game} class={game < won ? "won" : ""} />
      ))}
    </span>
  );
}
