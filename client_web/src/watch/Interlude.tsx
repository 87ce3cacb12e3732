import { useNow } from "../browser/useNow";
import { lookOf } from "../games";
import type { Table } from "../state/table";
import { text as race } from "../text/race";
import { minutesAndSeconds } from "../text/units";
import { text } from "../text/watch";
import { type Contest, seatsOf, verdictOf } from "./contest";
import { LineUp } from "./LineUp";
import { Placard } from "./Placard";
import { Scoreboard } from "./Scoreboard";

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
