import { arrange, gapIn } from "../board/arrange";
import type { Size } from "../board/fit";
import { KEYS_HELP_ID } from "../board/InteractiveCells";
import { useSize } from "../browser/hooks";
import { Brand } from "../components/PageLayout";
import { SeatBadge } from "../components/player";
import { shapeOf } from "../games";
import { text as common } from "../i18n/common";
import { text } from "../i18n/race";
import { crownedIn, progressOf } from "../model/progress";
import { session } from "../net/session";
import { useIsStalled } from "../state/hooks";
import type { RoomStore } from "../state/roomStore";
import { Clock } from "./Clock";
import { Controls } from "./Controls";
import { Countdown } from "./Countdown";
import { Result } from "./Result";
import { captionsOf, SeatPanel } from "./SeatPanel";
import { StatusLine } from "./StatusLine";
import { useRaceSounds } from "./useRaceSounds";
import "./progress-track.css";

export function Race({ store }: { store: RoomStore }) {
  const { room, game, presence } = store.replica.value;
  const stalled = useIsStalled(store);
  const [ref, space] = useSize();
  useRaceSounds(store);
  const showsBoards = game !== null && room.phase !== "countdown";
  return (
    <div class="race" data-phase={room.phase}>
      <header class="race-bar">
        <div class="race-corner">
          <Brand />
          <Ping />
        </div>
        <Clock store={store} />
        <Controls store={store} />
      </header>
      <main class="race-main">
        {room.phase === "playing" && <h1 class="sr-only">{text.race}</h1>}
        {showsBoards && <ProgressTrack store={store} />}
        <div class="race-boards" ref={ref}>
          {showsBoards && space && (
            <SeatPanels key={game.number} store={store} space={space} stalled={stalled} />
          )}
        </div>
        <StatusLine store={store} />
        {room.phase === "playing" && (
          <p id={KEYS_HELP_ID} hidden>
            {text.keys(room.settings.hints > 0)}
          </p>
        )}
        {room.phase === "countdown" && <Countdown store={store} />}
        {room.phase === "finished" && <Result store={store} />}
        {stalled && (
          <div class="cover" role="alert">
            <h1>{common.reconnecting}</h1>
            <p>{text.seatIsSafe}</p>
            {room.phase === "playing" && (
              <p>{presence.paused ? text.clockIsStopped : text.clockRunsOn}</p>
            )}
          </div>
        )}
      </main>
    </div>
  );
}

function SeatPanels({
  store,
  space,
  stalled,
}: {
  store: RoomStore;
  space: Size;
  stalled: boolean;
}) {
  const { room, game } = store.replica.value;
  const mySeat = store.seat.value;
  const others = room.seats.map((_, seat) => seat).filter((seat) => seat !== mySeat);
  const shape = shapeOf(room.settings.rules, { width: innerWidth, height: innerHeight });
  const captions = captionsOf(room, game?.goal_moves ?? null, space);
  const gap = gapIn(space);
  const { own, rivals, rivalsAre } = arrange(shape, others.length, space, captions);
  const style = {
    gap: `${gap}px`,
    "--own-caption": `${captions.own}px`,
    "--heading": `${captions.heading}px`,
  };
  return (
    <div class={`seat-panels ${rivalsAre}`} style={style} inert={stalled}>
      {mySeat !== null && <SeatPanel store={store} seat={mySeat} size={own} covered={stalled} />}
      {others.length > 0 && (
        <div
          class="others"
          style={{ "--width": `${rivals.columns * (rivals.board.width + gap) - gap}px` }}
        >
          {others.map((seat) => (
            <SeatPanel key={seat} store={store} seat={seat} size={rivals.board} />
          ))}
        </div>
      )}
    </div>
  );
}

/** Shows every seat's progress on one track. The seat panels give the same in numbers. */
function ProgressTrack({ store }: { store: RoomStore }) {
  const { room, game } = store.replica.value;
  if (!game) return null;
  const progress = progressOf(game, room.settings.rules.seconds);
  const leader = crownedIn(store.replica.value);
  return (
    <div class={game.goal_score ? "progress-track to-finish" : "progress-track"} aria-hidden="true">
      {room.seats.map((taken, seat) => (
        <div
          key={taken.player.id}
          class={`progress-row seat-${seat} ${seat === store.seat.value ? "me" : ""}`}
          style={{ "--progress": progress[seat] }}
        >
          <div class="progress-fill" />
          <div class="progress-marker">
            <SeatBadge seat={taken} leads={seat === leader} />
          </div>
        </div>
      ))}
    </div>
  );
}

const GOOD_MS = 120;
const FAIR_MS = 250;

function Ping() {
  const { open, pingMs } = session.socket;
  const ms = pingMs.value;
  const bars = ms === null ? 0 : ms < GOOD_MS ? 3 : ms < FAIR_MS ? 2 : 1;
  return (
    <span class="ping" data-bars={bars} title={text.ping}>
      <svg viewBox="0 0 14 12" role="img" aria-label={text.ping}>
        {[0, 1, 2].map((bar) => (
          <path
            key={bar}
            class={bar < bars ? "lit" : ""}
            d={`M${2 + 5 * bar} 11v-${2 + 4 * bar}`}
          />
        ))}
      </svg>
      {open.value ? ms !== null && `${ms} ms` : text.offline}
    </span>
  );
}
