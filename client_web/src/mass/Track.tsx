import { useSize } from "../browser/hooks";
import { Icon } from "../components/Icon";
import { Avatar } from "../components/player";
import { playerName } from "../i18n/names";
import type { Runner } from "./runners";

/** Steps by this share of the track's height spread any number of seats evenly over it. */
const LANE_STEP = 0.618034;
const MOST_LARGE = 40;

/** The whole field on its way to the line. `Ranking` and the result say the same in words. */
export function Track({ runners }: { runners: readonly Runner[] }) {
  const [ref, course] = useSize();
  const bySeat = [...runners].sort((a, b) => a.seat - b.seat);
  const next = runners.find(({ isDone, score }) => !isDone && score > 0);
  const runner = (it: Runner) => {
    const x = Math.round(it.progress * (course?.width ?? 0));
    const y = Math.round(((it.seat * LANE_STEP) % 1) * (course?.height ?? 0));
    const [leads, isNamed] = [it.place === 1 && it.score > 0, it === next];
    return (
      <div
        key={it.seat}
        class={`runner ${it.isDone ? "done" : ""} ${leads || isNamed ? "front" : ""}`}
        style={{ transform: `translate(${x}px, ${y}px)` }}
      >
        <Avatar player={it.player} />
        {leads && <Icon name="crown" />}
        {isNamed && <bdi class={it.progress < 0.5 ? "ahead" : ""}>{playerName(it.player)}</bdi>}
      </div>
    );
  };
  return (
    <div
      class={runners.length > MOST_LARGE ? "field-track crowded" : "field-track"}
      aria-hidden="true"
    >
      <div class="course" ref={ref}>
        {course && bySeat.map(runner)}
      </div>
    </div>
  );
}
