import { definitionOf } from "../games";
import { text } from "../i18n/solo";
import { raceTime } from "../i18n/units";
import type { BestRun, Room } from "../protocol";

export type Run = Pick<BestRun, "score" | "ms" | "finished">;

export function scoreAt({ scores }: BestRun, ms: number): number {
  return scores.filter(([at]) => at <= ms).pop()?.[1] ?? 0;
}

/** How a run alone ended. Null if it cannot be a best. */
export function runIn({ games }: Room): Run | null {
  const finish = games[0]?.explanation?.ranking[0];
  const score = games[0]?.scores[0];
  if (!finish || finish.status === "resigned" || !score) return null;
  return { score, ms: finish.ms, finished: finish.status === "goal" };
}

/** The server's order, in `solo/bests.py`. */
export function beats(run: Run, best: Run | null): boolean {
  if (!best) return true;
  if (best.finished) return run.finished && run.ms < best.ms;
  return run.finished || (run.score - best.score || best.ms - run.ms) > 0;
}

/** The time of a run that reached its goal, and the score of any other. */
export function runText(game: string, { score, ms, finished }: Run): string {
  return finished ? raceTime(ms) : definitionOf(game).score(score);
}

/** As in "−1.25 s" or "+40". Null if one is a time and the other a score. */
export function differenceText(run: Run, best: Run): string | null {
  if (run.finished !== best.finished) return null;
  return run.finished
    ? text.seconds(signed((run.ms - best.ms) / 1000, 2))
    : signed(run.score - best.score);
}

export function signed(value: number, decimals = 0): string {
  return (value > 0 ? "+" : value < 0 ? "−" : "±") + Math.abs(value).toFixed(decimals);
}
