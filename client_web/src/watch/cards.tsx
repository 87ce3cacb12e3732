import type { ComponentChildren } from "preact";
import { Name, RatingValue } from "../components/player";
import { Reasons } from "../components/Reasons";
import { TeamBadge, teamClass } from "../components/team";
import { definitionOf } from "../games";
import { explainGame, explainMatch } from "../i18n/explanation";
import { outcomeText, text as race } from "../i18n/race";
import { text as result } from "../i18n/result";
import { minutesAndSeconds } from "../i18n/units";
import { text } from "../i18n/watch";
import type { Seat } from "../protocol";
import { Commitment, useCountdown } from "../race/Countdown";
import type { RoomStore } from "../state/roomStore";
import { newsOf, withRuling } from "../state/tournamentMatch";
import { byTeam, type GameView, seatsOf } from "./gameView";
import { Scoreboard } from "./Scoreboard";

export function StatusCard({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="status-card">
      <p class="status-title" role="status">
        {title}
      </p>
      {children}
    </div>
  );
}

interface BetweenGamesProps {
  store: RoomStore;
  gameView: GameView;
  showsCommitment?: boolean;
  /** A tournament's ruling names people. */
  showsRuling?: boolean;
}

/** The card shown while no game is running: before a match, between its games, and after it. */
export function BetweenGames({ store, gameView, showsCommitment, showsRuling }: BetweenGamesProps) {
  const { room } = store.replica.value;
  const seats = seatsOf(gameView);
  const { rules, teams } = room.settings;
  const definition = definitionOf(rules.game);
  const last = room.games[room.games.length - 1];
  const match = { ...room, seats };
  if (room.result) {
    return (
      <StatusCard title={newsOf(room.id)?.title ?? outcomeText(room.result, seats)}>
        <Reasons of={withRuling(room.id, explainMatch(match, room.result), showsRuling)} />
        {room.result.outcome !== "void" && (
          <>
            <Scoreboard gameView={gameView} places={room.result.places} />
            {room.settings.first_to > 1 && (
              <small class="muted">{result.scoresOfGame(room.games.length)}</small>
            )}
          </>
        )}
      </StatusCard>
    );
  }
  const opening = room.phase === "lobby" ? text.waitingForStart : text.aboutToStart;
  return (
    <StatusCard title={last ? race.gameWas(room.games.length, outcomeText(last, seats)) : opening}>
      {last && <Reasons of={explainGame(match, last)} />}
      {last ? (
        <Scoreboard gameView={gameView} places={last.places} />
      ) : (
        <PlayerList seats={seats} />
      )}
      {room.phase === "countdown" && <Count store={store} />}
      <p class="muted">{definition.goal(rules, room.settings.seats === 1)}</p>
      {teams && !last && <p class="muted">{definition.teamGoal(rules)}</p>}
      {showsCommitment && <Commitment room={room} />}
    </StatusCard>
  );
}

/** A spectator's first countdown is longer by the delay. */
function Count({ store }: { store: RoomStore }) {
  const seconds = useCountdown(store);
  return (
    <b class="status-count" role="timer">
      {seconds < 60 ? seconds : minutesAndSeconds(seconds)}
    </b>
  );
}

export function PlayerList({
  seats,
  most = seats.length,
}: {
  seats: readonly Seat[];
  most?: number;
}) {
  return (
    <ul class={most > 4 ? "player-list long" : "player-list"}>
      {byTeam(seats)
        .slice(0, most)
        .map((index) => {
          const seat = seats[index] as Seat;
          return (
            <li key={index} class={`seat-${index} ${teamClass(seat.team)}`}>
              {typeof seat.team === "number" && <TeamBadge team={seat.team} />}
              <Name seat={seat} isMe={false} />
              {seat.rating && <RatingValue rating={seat.rating} />}
            </li>
          );
        })}
    </ul>
  );
}
