import { Icon } from "../components/Icon";
import { Avatar } from "../components/player";
import { playerName } from "../i18n/names";
import type { Runner } from "./runners";

/** Steps by this share of the track's height spread any number of seats evenly over it. */
const LANE_STEP = 0.618034;
const MOST_NAMED = 40;
const NAMED_LEADERS = 3;

/** The whole field on its way to the line. `Ranking` and the result say the same in words. */
export function Track({ runners }: { runners: readonly Runner[] }) {
  const isCrowded = runners.length > MOST_NAMED;
  const bySeat = [...runners].sort((a, b) => a.seat - b.seat);
  const named = runners.filter(({ isDone }) => !isDone).slice(0, NAMED_LEADERS);
  return (
    <div class={isCrowded ? "field-track crowded" : "field-track"} aria-hidden="true">
      {bySeat.map((runner) => (
        <div
          key={runner.seat}
          class={runner.isDone ? "runner done" : "runner"}
          style={{
            "--lane": (runner.seat * LANE_STEP) % 1,
            transform: `translateX(${100 * runner.progress}%)`,
            zIndex: runners.length - runner.place,
          }}
        >
          <Avatar player={runner.player} />
          {runner.place === 1 && runner.score > 0 && <Icon name="crown" />}
          {runner.score > 0 && named.includes(runner) && <bdi>{playerName(runner.player)}</bdi>}
        </div>
      ))}
    </div>
  );
}
