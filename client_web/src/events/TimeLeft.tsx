import { useTicks } from "../browser/timers";
import { text } from "../text/event";
import { minutesAndSeconds } from "../text/units";
import type { Following } from "./model/following";

const DAY_S = 86_400;

export function TimeLeft({ until, following }: { until: number; following: Following }) {
  useTicks(500);
  const left = Math.max(0, Math.ceil(until - following.now()));
  const hours = Math.floor(left / 3600);
  const rest = minutesAndSeconds(left % 3600);
  const time = hours ? `${hours}:${rest.padStart(5, "0")}` : rest;
  return (
    <b class="time-left" role="timer">
      {left < 2 * DAY_S ? time : text.days(Math.floor(left / DAY_S))}
    </b>
  );
}
