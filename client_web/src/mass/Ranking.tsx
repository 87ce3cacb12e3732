import { Icon } from "../components/Icon";
import { text } from "../i18n/mass";
import { playerName } from "../i18n/names";
import type { Rules } from "../protocol";
import { figureOf, type Runner } from "./runners";

const ROWS = 10;
const LATEST_FINISHERS = 5;

/** The latest finishers and those who come next. A row slides to its new place. */
export function Ranking({ runners, rules }: { runners: readonly Runner[]; rules: Rules }) {
  const atGoal = runners.filter(({ goalMs }) => goalMs !== null).length;
  const first = Math.max(0, Math.min(atGoal - LATEST_FINISHERS, runners.length - ROWS));
  // In the order of the seats, since a row that moved in the document would not slide.
  const shown = runners.slice(first, first + ROWS).sort((a, b) => a.seat - b.seat);
  return (
    <ul class="race-front" aria-label={text.ranking} style={{ "--rows": ROWS }}>
      {shown.map((runner) => (
        <li
          key={runner.seat}
          class={runner.isDone ? "done" : undefined}
          style={{ "--row": runner.place - 1 - first, "--progress": runner.progress }}
        >
          <b>{runner.place}</b>
          <bdi>{playerName(runner.player)}</bdi>
          {runner.isDone && <Icon name="flag" />}
          <span>{runner.goalMs === null ? runner.score : figureOf(runner, rules)}</span>
        </li>
      ))}
    </ul>
  );
}
