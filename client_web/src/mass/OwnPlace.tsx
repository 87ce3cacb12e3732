import { useThrottled } from "../browser/hooks";
import { text as common } from "../i18n/common";
import { text } from "../i18n/mass";
import { seatName } from "../i18n/names";
import type { RoomStore } from "../state/roomStore";
import { PlayersButton, StopButton } from "./hostControls";
import "./own-place.css";

const SPOKEN_MS = 5000;

/** A player's place, with those just ahead and behind. Once they stop, it covers their board. */
export function OwnPlace({ store }: { store: RoomStore }) {
  const { room, standing } = store.replica.value;
  const racer = store.racer.value;
  const { place = 0, players = room.seats.length, racing = 0, near = [] } = standing ?? {};
  const mine = near.findIndex(({ seat }) => seat === store.seat.value);
  // Until someone scores, everyone shares first place.
  const isPlaced = place > 1 || near.some(({ score }) => score > 0);
  const spoken = useThrottled(isPlaced ? common.placeOf(place, players) : "", SPOKEN_MS);
  const hasStopped = room.phase === "playing" && racer && !racer.racing && standing;
  return (
    <>
      <section class="own-place" aria-label={text.yourPlace}>
        <p class="place-now" aria-hidden="true">
          <b key={place}>{isPlaced ? text.place(place) : "–"}</b> {text.outOf(players)}
        </p>
        <p class="sr-only" role="status">
          {spoken}
        </p>
        <ol class="neighbours">
          {near.map(({ seat, place, score }, at) => (
            <li key={seat} data-gap={at - mine} style={{ "--row": 3 + at - mine }}>
              <b>{isPlaced && place}</b>
              <bdi>{room.seats[seat] && seatName(room.seats[seat])}</bdi>
              <span>{score}</span>
            </li>
          ))}
        </ol>
        <div class="host-tools">
          <StopButton store={store} />
          <PlayersButton store={store} />
        </div>
      </section>
      {hasStopped && (
        <div class={racer.resigned ? "own-finish" : "own-finish gold"}>
          <p class="heading" role="alert">
            {racer.resigned ? text.youStopped : text.youFinished}
          </p>
          <b class="final">{text.place(place)}</b>
          <p>{text.stillRacing(racing)}</p>
        </div>
      )}
    </>
  );
}
