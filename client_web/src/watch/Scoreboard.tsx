import type { ComponentChildren } from "preact";
import { Name, SeatBadge } from "../components/player";
import { TeamBadge, teamClass } from "../components/team";
import { text as battle } from "../i18n/battle";
import { text as race } from "../i18n/race";
import { iceIn } from "../model/battle";
import { leaderOf, winnerOf } from "../model/progress";
import { SeatMeter, TeamTotals } from "./battleParts";
import type { GameView, SeatView } from "./gameView";

/** Lists the seats without boards: by place once there are places, and until then as they stand. */
export function Scoreboard({ gameView, places }: { gameView: GameView; places?: number[] }) {
  const { seatViews, goal_score, settings } = gameView;
  const best = goal_score ?? Math.max(1, ...seatViews.map(({ score }) => score));
  const rows = seatViews.map((seatView, seat) => ({ seatView, seat }));
  const rankOf = ({ seatView, seat }: (typeof rows)[0]) =>
    places?.[seat] ??
    seatView.seat.team ??
    seatViews.filter((other) => leaderOf([other, seatView], goal_score !== null) === 0).length;
  // Two rows that swap with each change of the lead would be hard to read.
  if (places || rows.length > 2) rows.sort((a, b) => rankOf(a) - rankOf(b));
  const leader = places ? winnerOf(places) : gameView.leader;
  const shown = places ? { ...gameView, goal_moves: null } : gameView;
  // Points do not show who is winning a battle that has no goal.
  const hasBars = !settings.rules.battle || goal_score !== null;
  return (
    <div class={rows.length > 4 ? "scoreboard long" : "scoreboard"}>
      <TeamTotals gameView={gameView} />
      <ol>
        {rows.map(({ seatView, seat }) => (
          <li
            key={seat}
            class={`seat-${seat} ${teamClass(seatView.seat.team)}`}
            style={{ "--share": hasBars ? Math.min(1, seatView.score / best) : 0 }}
            data-seat={places ? undefined : seat}
          >
            <PlayerBar gameView={shown} seatView={seatView} leads={seat === leader}>
              {seatView.note && <small class="tag">{race[seatView.note]}</small>}
              {places && !seatView.note && seatView.meter && (
                <small class="tag">{battle.iceCount(iceIn(seatView.meter))}</small>
              )}
            </PlayerBar>
            {!places && <SeatMeter gameView={gameView} seatView={seatView} />}
          </li>
        ))}
      </ol>
    </div>
  );
}

interface PlayerBarProps {
  gameView: GameView;
  seatView: SeatView;
  leads: boolean;
  /** The name has no room, so a team's badge would not say who this is. */
  needsInitial?: boolean;
  children?: ComponentChildren;
}

/** A seat's name, its games won and its score, on one line. */
export function PlayerBar({ gameView, seatView, leads, needsInitial, children }: PlayerBarProps) {
  const { seat, score, moves, wins } = seatView;
  const { goal_score, goal_moves, settings } = gameView;
  return (
    <div class={goal_moves === null ? "player-bar" : "player-bar counts-moves"}>
      {typeof seat.team === "number" && !needsInitial ? (
        <TeamBadge team={seat.team} />
      ) : (
        <SeatBadge seat={seat} leads={leads} />
      )}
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
