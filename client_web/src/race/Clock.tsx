import { useEffect } from "preact/hooks";
import { useNow } from "../browser/timers";
import { playSound } from "../sound";
import type { Table } from "../state/table";
import { text } from "../text/race";
import { duration, minutesAndSeconds } from "../text/units";

const URGENT_SECONDS = 10;
const TICKING_SECONDS = 5;

export function Clock({ table, running }: { table: Table; running: boolean }) {
  const now = useNow();
  const { room, game, clockAt } = table.mirror.value;
  const elapsedMs = (game?.ms ?? 0) + (running ? now - clockAt : 0);
  const left = Math.max(0, Math.ceil(room.settings.rules.seconds - elapsedMs / 1000));
  const playing = room.phase === "playing" && game !== null;
  const ticks = playing && table.seat.value !== null && left > 0 && left <= TICKING_SECONDS;
  useEffect(() => {
    if (ticks) playSound("tick");
  }, [ticks, left]);
  if (!playing) return <div class="clock" />;
  const isUrgent = left <= URGENT_SECONDS;
  return (
    <div class={isUrgent ? "clock urgent" : "clock"}>
      <span role="timer">{minutesAndSeconds(left)}</span>
      <span class="spoken" role="status">
        {isUrgent && text.timeLeft(duration(URGENT_SECONDS))}
      </span>
    </div>
  );
}
