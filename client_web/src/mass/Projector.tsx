import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useSize } from "../browser/hooks";
import { Bubbles } from "../components/Emotes";
import { definitionOf, titleOf } from "../games";
import { text as common } from "../i18n/common";
import { text } from "../i18n/mass";
import { minutesAndSeconds } from "../i18n/units";
import { text as watch } from "../i18n/watch";
import type { Seat } from "../protocol";
import { Clock } from "../race/Clock";
import { Commitment, useCountdown } from "../race/Countdown";
import { playSound } from "../sound";
import { useIsStalled } from "../state/hooks";
import type { RoomStore } from "../state/roomStore";
import { Arrivals } from "./Arrivals";
import { Ceremony } from "./Ceremony";
import { LiveField } from "./LiveField";
import "./stage.css";

interface Props {
  store: RoomStore;
  /** Replaces the room's own, for a stream that keeps names off the screen. */
  seats?: Seat[];
  /** Shown at the two ends of the top bar. */
  before?: ComponentChildren;
  after?: ComponentChildren;
  /** Shown along the foot. */
  children?: ComponentChildren;
}

/** A mass race for its audience, in any phase. It fills its box, and only its host hears it. */
export function Projector({ store, seats, before, after, children }: Props) {
  const replica = store.replica.value;
  const room = seats ? { ...replica.room, seats } : replica.room;
  const { phase, access } = room;
  const isHost = room.host === store.me;
  const isStalled = useIsStalled(store);
  const finished = replica.field?.finished.length ?? 0;
  useEffect(() => {
    if (isHost && phase === "playing") playSound("go");
  }, [phase]);
  return (
    <Stage phase={phase}>
      <header class="stage-bar">
        <div>
          {before}
          <b>{titleOf(room.settings.rules)}</b>
          <span role="status">
            {isStalled
              ? common.reconnecting
              : phase === "playing" && finished > 0
                ? text.finishedOf(finished, room.seats.length)
                : common.players(room.seats.length)}
          </span>
          {access.delay_s > 0 && !room.result && <span>{watch.delayed(access.delay_s)}</span>}
        </div>
        <Clock store={store} />
        <div>{after}</div>
      </header>
      {phase === "lobby" && (
        <div class="stage-middle">
          <p class="stage-title">{watch.waitingForStart}</p>
          <Arrivals seats={room.seats} />
        </div>
      )}
      {phase === "countdown" && <Count store={store} hasSound={isHost} />}
      {phase === "playing" && <LiveField store={store} room={room} />}
      {phase === "finished" && <Ceremony room={room} hasSound={isHost} />}
      <footer class="stage-foot">{children}</footer>
      {!seats && <Bubbles store={store} />}
    </Stage>
  );
}

function Count({ store, hasSound }: { store: RoomStore; hasSound: boolean }) {
  const seconds = useCountdown(store);
  const { room } = store.replica.value;
  const { rules } = room.settings;
  useEffect(() => {
    if (hasSound) playSound("tick");
  }, [seconds]);
  return (
    <div class="stage-middle">
      <b key={seconds} class="count" role="timer">
        {seconds < 60 ? seconds : minutesAndSeconds(seconds)}
      </b>
      <p class="stage-title">{definitionOf(rules.game).goal(rules)}</p>
      <Commitment room={room} />
    </div>
  );
}

/** A wide stage is laid out in this many ems, so it reads the same at any resolution. */
const WIDE = { across: 64, down: 36 };
const SMALLEST_EM = 13;

/** What an audience looks at. It fills its box, which needs a height. */
function Stage({ phase, children }: { phase: string; children: ComponentChildren }) {
  const [ref, box] = useSize();
  const { width = 0, height = 0 } = box ?? {};
  const em = Math.min(width / WIDE.across, height / WIDE.down);
  const isWide = width > height && width >= SMALLEST_EM * 48;
  return (
    <div
      ref={ref}
      class={isWide ? "stage wide" : "stage upright"}
      style={isWide ? { fontSize: `${Math.max(SMALLEST_EM, em)}px` } : undefined}
      data-phase={phase}
    >
      {box && children}
    </div>
  );
}
