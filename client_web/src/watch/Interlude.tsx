import type { ComponentChildren } from "preact";
import { lookOf } from "../games";
import { Name } from "../parts/Name";
import { RatingValue } from "../parts/RatingValue";
import { useNow } from "../parts/useNow";
import type { Seat } from "../protocol";
import type { Table } from "../table";
import { text as race } from "../text/race";
import { text } from "../text/watch";
import { type Contest, minutesAndSeconds, seatsOf, verdictOf } from "./contest";
import { Scoreboard } from "./Scoreboard";

export function Placard({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="placard">
      <p class="placard-title" role="status">
        {title}
      </p>
      {children}
    </div>
  );
}

export function LineUp({ seats }: { seats: readonly Seat[] }) {
  return (
    <ul class={seats.length > 4 ? "line-up long" : "line-up"}>
      {seats.map((seat, index) => (
        <li key={index} class={`seat-${index}`}>
          <Name seat={seat} isMe={false} />
          {seat.rating && <RatingValue rating={seat.rating} />}
        </li>
      ))}
    </ul>
  );
}

interface Props {
  table: Table;
  contest: Contest;
  showsSeal?: boolean;
}

/** What stands on screen while no game is on: before a match, between its games, and after it. */
export function Interlude({ table, contest, showsSeal }: Props) {
  const { room } = table.mirror.value;
  const seats = seatsOf(contest);
  const { rules } = room.settings;
  const last = room.games[room.games.length - 1];
  if (room.result) {
    return (
      <Placard title={verdictOf(room.result, seats)}>
        {room.result.outcome !== "void" && (
          <Scoreboard contest={contest} places={room.result.places} />
        )}
      </Placard>
    );
  }
  const opening = room.phase === "lobby" ? text.waitingForStart : text.aboutToStart;
  return (
    <Placard title={last ? race.gameWas(room.games.length, verdictOf(last, seats)) : opening}>
      {last ? <Scoreboard contest={contest} places={last.places} /> : <LineUp seats={seats} />}
      {room.phase === "countdown" && <Count table={table} />}
      <p class="aside">{lookOf(rules.game).goal(rules)}</p>
      {showsSeal && room.commitment && (
        <p class="aside sealed">
          {race.sealedAs} <code>{room.commitment}</code>
        </p>
      )}
    </Placard>
  );
}

/** A spectator's first countdown is longer by the delay. */
function Count({ table }: { table: Table }) {
  const now = useNow();
  const { room, roomAt } = table.mirror.value;
  const seconds = Math.max(1, Math.ceil(((room.countdown_ms ?? 0) - (now - roomAt)) / 1000));
  return (
    <b class="placard-count" role="timer">
      {seconds < 60 ? seconds : minutesAndSeconds(seconds)}
    </b>
  );
}
