import { useEffect, useMemo, useRef } from "preact/hooks";
import type { BoardAnimator } from "../board/animator";
import { gridOf } from "../board/arrange";
import { BoardView } from "../board/BoardView";
import type { Size } from "../board/fit";
import { useSize } from "../browser/hooks";
import { shapeOf } from "../games";
import { playerName } from "../i18n/names";
import type { Room, Rules } from "../protocol";
import { playSound } from "../sound";
import type { RoomStore } from "../state/roomStore";
import { Ranking } from "./Ranking";
import { fieldOf, keepSlots, type Runner, runnersIn } from "./runners";
import { Track } from "./Track";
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
  const shape = shapeOf(rules, { width: innerWidth, height: innerHeight });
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
