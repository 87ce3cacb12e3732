import { text } from "../text/event";
import type { Following } from "./model/following";
import { useTicks } from "./useTicks";

const DAY_S = 86_400;

export function TimeLeft({ until, following }: { until: number; following: Following }) {
  useTicks(500);
  const left = Math.max(0, Math.ceil(until - following.now()));
  const two = (part: number) => `${Math.floor(part % 60)}`.padStart(2, "0");
  const minutes =
    left < 3600 ? Math.floor(left / 60) : `${Math.floor(left / 3600)}:${two(left / 60)}`;
  return (
    <b class="time-left" role="timer">
      {left < 2 * DAY_S ? `${minutes}:${two(left)}` : text.days(Math.floor(left / DAY_S))}
    </b>
  );
}
