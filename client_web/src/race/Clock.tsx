import { useEffect } from "preact/hooks";
import { useTicks } from "../browser/hooks";
import { text } from "../i18n/race";
import { duration, minutesAndSeconds } from "../i18n/units";
import { playSound } from "../sound";
import type { RoomStore } from "../state/roomStore";

const URGENT_SECONDS = 10;
const TICKING_SECONDS = 5;

export function Clock({ store }: { store: RoomStore }) {
  useTicks(100);
  const { room, game } = store.replica.value;
  const left = Math.max(0, Math.ceil(room.settings.rules.seconds - store.clock() / 1000));
  const playing = room.phase === "playing" && game !== null;
  const ticks = playing && store.seat.value !== null && left > 0 && left <= TICKING_SECONDS;
  useEffect(() => {
    if (ticks) playSound("tick");
  }, [ticks, left]);
  if (!playing) return <div class="clock" />;
  const isUrgent = left <= URGENT_SECONDS;
  return (
    <div class={isUrgent ? "clock urgent" : "clock"}>
      <span role="timer">{minutesAndSeconds(left)}</span>
      <span class="sr-only" role="status">
        {isUrgent && text.timeLeft(duration(URGENT_SECONDS))}
      </span>
    </div>
  );
}
