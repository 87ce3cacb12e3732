import { Button, PageLink } from "../components/buttons";
import { Reasons } from "../components/Reasons";
import { text as common } from "../i18n/common";
import { explainMatch } from "../i18n/explanation";
import { text } from "../i18n/mass";
import { text as race } from "../i18n/race";
import { text as result } from "../i18n/result";
import { roomLike } from "../model/rematch";
import { ResultCard } from "../race/Result";
import type { RoomStore } from "../state/roomStore";
import { roomSubscription } from "../state/roomSubscription";
import { newsOf, withRuling } from "../state/tournamentMatch";
import { Places } from "./Places";
import { finishersIn, wasEndedEarly } from "./runners";

/** A player's own place, and everyone's. */
export function OwnResult({ store }: { store: RoomStore }) {
  const { room } = store.replica.value;
  const finishers = finishersIn(room);
  const mine = finishers.find(({ seat }) => seat === store.seat.value);
  const ruling = newsOf(room.id)?.title;
  const isGold = !ruling && !!mine && mine.place <= 3 && mine.score > 0;
  const mayGoOn = room.host && room.host !== store.me && !room.closed && !room.rematch;
  const title = ruling ?? (mine ? common.placeOf(mine.place, finishers.length) : race.noResult);
  return (
    <ResultCard store={store} title={title} isGold={isGold}>
      {room.result && (ruling || !mine || wasEndedEarly(room)) && (
        <Reasons of={withRuling(room.id, explainMatch(room, room.result))} />
      )}
      {mine && <Places finishers={finishers} rules={room.settings.rules} mine={mine.seat} />}
      {mayGoOn && <p class="muted rematch-status">{text.stayForNext}</p>}
      <ResultActions store={store} />
    </ResultCard>
  );
}

export function ResultActions({ store }: { store: RoomStore }) {
  const { room } = store.replica.value;
  const seat = store.seat.value;
  const ofSeat = seat === null ? "" : `?player=${seat + 1}`;
  return (
    <div class="actions">
      <NextRace store={store} />
      <PageLink to={`/replay/${room.id}${ofSeat}`} class="button">
        {result.replay}
      </PageLink>
      {room.result?.outcome !== "void" && (
        <PageLink to={`/replay/${room.id}/analysis${ofSeat}`} class="button">
          {result.analysis}
        </PageLink>
      )}
      <PageLink to="/" class="button" before={() => roomSubscription.leave()}>
        {common.home}
      </PageLink>
    </div>
  );
}

function NextRace({ store }: { store: RoomStore }) {
  const { room } = store.replica.value;
  if (room.event) {
    return (
      <PageLink to={`/event/${room.event}`} class="button primary again">
        {result.backToTournament}
      </PageLink>
    );
  }
  if (room.rematch) {
    return (
      <Button
        variant="primary again"
        press={() => roomSubscription.enter(store.joinRematch(), "pushState")}
      >
        {text.goToNext}
      </Button>
    );
  }
  if (room.host !== store.me) return null;
  // A closed room can call nobody, so the class joins a new one by its code.
  const again = () =>
    room.closed
      ? roomSubscription.openRoom(...roomLike(room, store.seat.value === null))
      : store.pending.start({ type: "rematch", want: true });
  return (
    <Button variant="primary again" isDisabled={store.pending.request.value !== null} press={again}>
      {room.closed ? result.newRoom : text.raceAgain}
    </Button>
  );
}
