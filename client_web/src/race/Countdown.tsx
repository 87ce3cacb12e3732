import { useEffect, useLayoutEffect } from "preact/hooks";
import { lookOf } from "../games";
import { callToAttention, playSound } from "../sound";
import type { Table } from "../state/table";
import { text } from "../text/race";
import { verdictOf } from "../text/verdict";
import { Seal } from "./Seal";
import { Standings } from "./Standings";
import { useCountdown } from "./useCountdown";

export function Countdown({ table }: { table: Table }) {
  const seconds = useCountdown(table);
  const { room } = table.mirror.value;
  const { rules } = room.settings;
  const last = room.games[room.games.length - 1];
  // Not an ordinary effect, which waits for a frame that a hidden tab does not draw.
  useLayoutEffect(() => {
    if (document.hidden) callToAttention();
  }, []);
  useEffect(() => {
    playSound("tick");
  }, [seconds]);
  return (
    <div class="countdown">
      {last && (
        <div class="card">
          <h2>{text.gameWas(room.games.length, verdictOf(last, room.seats, table.seat.value))}</h2>
          {last.outcome === "void" ? (
            <p>{text.nobodyMoved}</p>
          ) : (
            <Standings table={table} places={last.places} />
          )}
        </div>
      )}
      <div key={seconds} class="count" role="timer">
        {seconds}
      </div>
      <h1>{lookOf(rules.game).goal(rules)}</h1>
      <p class="aside for-keyboards">{text.keys(room.settings.hints > 0)}</p>
      <Seal room={room} />
    </div>
  );
}
