import { FLIGHT_MS, KNOCKOUT_MS } from "../battle/timing";
import { KEYS_HELP_ID } from "../board/InteractiveCells";
import { useSize } from "../browser/hooks";
import { Brand } from "../components/PageLayout";
import { text as common } from "../i18n/common";
import { text } from "../i18n/race";
import { isWonBy } from "../model/progress";
import { session } from "../net/session";
import { useIsStalled } from "../state/hooks";
import type { RoomStore } from "../state/roomStore";
import { Clock } from "./Clock";
import { Controls } from "./Controls";
import { Countdown } from "./Countdown";
import type { RaceExtra } from "./extras";
import { Progress } from "./Progress";
import { Result } from "./Result";
import { SeatPanels } from "./SeatPanels";
import { StatusLine } from "./StatusLine";
import { useBattleSounds, useRaceSounds } from "./sounds";

export function Race({ store, extras }: { store: RoomStore; extras: readonly RaceExtra[] }) {
  const { room, game, presence } = store.replica.value;
  const ShownProgress = extras.find((extra) => extra.Progress)?.Progress ?? Progress;
  const ShownResult = extras.find((extra) => extra.Result)?.Result ?? Result;
  const stalled = useIsStalled(store);
  const [ref, space] = useSize();
  // The boards show a last knockout before the result, or the next countdown, covers them.
  const last = room.games.at(-1);
  const ending = last?.explanation?.ending;
  const holdMs = game && room.phase !== "playing" && ending === "knockout" ? KNOCKOUT_MS : 0;
  useRaceSounds(store, holdMs);
  useBattleSounds(store);
  const showsBoards = game !== null && (room.phase !== "countdown" || holdMs > 0);
  return (
    <div
      class={holdMs ? "race held" : "race"}
      style={{ "--hold": `${holdMs}ms`, "--flight": `${FLIGHT_MS}ms` }}
      data-phase={room.phase}
    >
      <header class="race-bar">
        <div class="race-corner">
          <Brand />
          <Ping />
        </div>
        <Clock store={store} />
        <Controls store={store} />
      </header>
      <div>{extras.map(({ Banner }) => Banner && <Banner key={Banner} store={store} />)}</div>
      <main class="race-main">
        {room.phase === "playing" && <h1 class="sr-only">{text.race}</h1>}
        {showsBoards && <ShownProgress store={store} />}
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
        {holdMs > 0 && isWonBy(last, store.seat.value) && (
          <div
            class="knockout-banner"
            data-outcome={room.settings.teams ? text.yourTeamWins : text.youWin}
            aria-hidden="true"
          >
            <b class="knockout-stamp">K.O.</b>
          </div>
        )}
        {room.phase === "countdown" && <Countdown store={store} />}
        {room.phase === "finished" && <ShownResult store={store} extras={extras} />}
        {stalled && (
          <div class="cover" role="alert">
            <h1>{store.lacksReplicas.value ? text.paused : common.reconnecting}</h1>
            {store.lacksReplicas.value && <p>{text.lacksReplicas}</p>}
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
