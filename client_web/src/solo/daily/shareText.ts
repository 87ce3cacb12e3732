import { definitionOf } from "../../games";
import { text as common } from "../../i18n/common";
import { text } from "../../i18n/daily";
import { raceTime } from "../../i18n/units";
import type { DailyBoard, DailyRun } from "../../protocol";

const BARS = "▁▂▃▄▅▆▇█";

/** What is shared of a board. It has no seed, so that the text cannot spoil it. */
type Shared = Pick<DailyBoard, "game" | "date" | "players" | "own">;

export function runText(game: string, { score, ms }: Pick<DailyRun, "score" | "ms">): string {
  const points = definitionOf(game).score(score);
  return score > 0 ? text.scoreIn(points, raceTime(ms)) : points;
}

/** Each part's moves, as a fraction of the busiest part's. */
export function paceHeights({ pace }: DailyRun): number[] {
  return pace.map((moves) => moves / Math.max(1, ...pace));
}

/** The place and the streak, where there are any. A streak belongs to today. */
export function achievements({ own, players }: Shared, isToday: boolean): string[] {
  return [
    ...(own?.place ? [common.placeOf(own.place, players)] : []),
    ...(own?.streak && isToday ? [text.streak(own.streak)] : []),
  ];
}

export function shareText(board: Shared, run: DailyRun, isToday: boolean, link: string): string {
  const lines = [
    `tilerace · ${definitionOf(board.game).title} · ${board.date}`,
    runText(board.game, run),
    paceHeights(run)
      .map((height) => BARS[Math.round(height * (BARS.length - 1))])
      .join(""),
    achievements(board, isToday).join(" · "),
    link,
  ];
  return lines.filter(Boolean).join("\n");
}
