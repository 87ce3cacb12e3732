import { useEffect, useLayoutEffect } from "preact/hooks";
import { useNow } from "../browser/useNow";
import { lookOf } from "../games";
import { callToAttention, playSound } from "../sound";
import type { Table } from "../state/table";
import { text } from "../text/race";
import { Standings, verdict } from "./Standings";

export function Countdown({ table }: { table: Table }) {
  const now = useNow();
  const { room, roomAt } = table.mirror.value;
  const { rules } = room.settings;
  const seconds = Math.max(1, Math.ceil(((room.countdown_ms ?? 0) - (now - roomAt)) / 1000));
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
          <h2>{text.gameWas(room.games.length, verdict(last, table))}</h2>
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
      <p class="aside for-keyboards">{text.keys}</p>
      {room.commitment && (
        <p class="aside seal">
          {text.sealedAs} <code>{room.commitment}</code>
        </p>
      )}
    </div>
  );
}
