import { lookOf } from "../games";
import { Seal } from "../race/Seal";
import { useCountdown } from "../race/useCountdown";
import type { Table } from "../state/table";
import { text as race } from "../text/race";
import { minutesAndSeconds } from "../text/units";
import { verdictOf } from "../text/verdict";
import { text } from "../text/watch";
import { type Contest, seatsOf } from "./contest";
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
      {showsSeal && <Seal room={room} />}
    </Placard>
  );
}

/** A spectator's first countdown is longer by the delay. */
function Count({ table }: { table: Table }) {
  const seconds = useCountdown(table);
  return (
    <b class="placard-count" role="timer">
      {seconds < 60 ? seconds : minutesAndSeconds(seconds)}
    </b>
  );
}
