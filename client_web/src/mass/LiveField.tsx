import { useEffect, useMemo, useRef } from "preact/hooks";
import type { BoardAnimator } from "../board/animator";
import { gridOf } from "../board/arrange";
import { BoardView } from "../board/BoardView";
import type { Size } from "../board/fit";
import { useSize } from "../browser/hooks";
import { Icon } from "../components/Icon";
import { Avatar } from "../components/player";
import { shapeOf } from "../games";
import { text } from "../i18n/mass";
import { playerName } from "../i18n/names";
import type { Room, Rules } from "../protocol";
import { playSound } from "../sound";
import type { RoomStore } from "../state/roomStore";
import type { Runner } from "./runners";
import { fieldOf, figureOf, keepSlots, runnersIn } from "./runners";
import "./field.css";

/** A race in play: the leaders' boards, the front of the race, and the whole field. */
export function LiveField({ store, room }: { store: RoomStore; room: Room }) {
  const { game, field } = store.replica.value;
  const { rules } = room.settings;
  // A leader's move must not draw two hundred runners again.
  const runners = useMemo(
    () => (game ? runnersIn(room, game, field ?? fieldOf(game)) : []),
    [room.seats, field],
  );
  const track = useMemo(() => <Track runners={runners} />, [runners]);
  const slots = useRef<number[]>([]);
  slots.current = keepSlots(slots.current, field?.leaders ?? slots.current);
  const animators = store.animators.value;
  const leaders = slots.current.flatMap((seat) => {
    const [runner, animator] = [runners.find((it) => it.seat === seat), animators[seat]];
    return runner && animator ? { runner, animator } : [];
  });
  const finished = field?.finished.length ?? 0;
  useEffect(() => {
    if (finished > 0 && room.host === store.me) playSound("streak");
  }, [finished]);
  const hasBoards = animators.some(Boolean);
  return (
    <div class={hasBoards ? "live-field" : "live-field no-boards"}>
      {hasBoards && <LeaderBoards leaders={leaders} rules={rules} />}
      <Ranking runners={runners} rules={rules} />
      {track}
    </div>
  );
}

interface Leader {
  runner: Runner;
  animator: BoardAnimator;
}

const CAPTION_EM = 2.3;
const GAP_EM = 0.8;

function LeaderBoards({ leaders, rules }: { leaders: readonly Leader[]; rules: Rules }) {
  const [ref, space] = useSize();
  const em = ref.current ? Number.parseFloat(getComputedStyle(ref.current).fontSize) : 0;
  const shape = shapeOf(rules);
  const size = space && gridOf(leaders.length, shape, space, CAPTION_EM * em, GAP_EM * em).board;
  return (
    <div
      class="leader-boards"
      ref={ref}
      style={{ gap: `${GAP_EM}em`, "--caption": `${CAPTION_EM}em` }}
    >
      {size &&
        leaders.map((it) => <LeaderBoard key={it.runner.seat} {...{ ...it, rules, size }} />)}
    </div>
  );
}

function LeaderBoard({ runner, animator, rules, size }: Leader & { rules: Rules; size: Size }) {
  const board = useMemo(() => <BoardView animator={animator} rules={rules} />, [animator]);
  return (
    <div class="leader-board" style={{ width: `${size.width}px` }} data-seat={runner.seat}>
      <p>
        <b class={`medal place-${runner.place}`}>{runner.place}</b>
        <bdi>{playerName(runner.player)}</bdi>
      </p>
      <div style={{ height: `${size.height}px` }}>{board}</div>
    </div>
  );
}

const ROWS = 10;
const LATEST_FINISHERS = 5;

/** The latest finishers and those who come next. A row slides to its new place. */
function Ranking({ runners, rules }: { runners: readonly Runner[]; rules: Rules }) {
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

/** Steps by this share of the track's height spread any number of seats evenly over it. */
const LANE_STEP = 0.618034;
const MOST_LARGE = 40;

/** The whole field on its way to the line. `Ranking` and the result say the same in words. */
function Track({ runners }: { runners: readonly Runner[] }) {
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
