import { useEffect } from "preact/hooks";
import { useTitle } from "../browser/hooks";
import { useScreenOn } from "../browser/wakeLock";
import { JoinStatus } from "../components/JoinStatus";
import { lazyPage } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { CodeField } from "../components/playerFields";
import { Reminders } from "../components/Reminders";
import { titleOf } from "../games";
import { text } from "../i18n/common";
import { seatName } from "../i18n/names";
import { Matched } from "../matchmaking/SeekPage";
import { isLarge } from "../model/replica";
import { useRoomSubscription } from "../state/hooks";
import type { RoomStore } from "../state/roomStore";
import { roomSubscription } from "../state/roomSubscription";
import { useTournamentMatch } from "../state/tournamentMatch";
import { useRaceExtras } from "./raceExtras";

const Lobby = lazyPage(async () => (await import("../lobby/Lobby")).Lobby);
const Race = lazyPage(async () => (await import("../race/Race")).Race, "bare");
const MassRoom = lazyPage(async () => (await import("../mass/MassRoom")).MassRoom);
const Spectator = lazyPage(async () => (await import("../watch/Spectator")).Spectator, "bare");

export function RoomPage({ parts: [room = ""] }: { parts: string[] }) {
  useRoomSubscription({ type: "join", room });
  return <RoomView />;
}

/** /join/CODE, or /join for a child who reads the code from a wall. */
export function JoinPage({ parts: [invite = ""] }: { parts: string[] }) {
  useRoomSubscription(invite ? { type: "join", invite } : null, "replaceState");
  if (invite) return <JoinStatus />;
  return (
    <PageLayout title={text.join} class="status-page">
      <div class="card">
        <h1>{text.typeCode}</h1>
        <CodeField />
      </div>
    </PageLayout>
  );
}

/** Shows the joined room in its current phase. */
function RoomView() {
  const store = roomSubscription.store.value;
  const isSpectator = store?.seat.value === null;
  // Loads the match's screen during the lobby, so that it is ready for the countdown.
  useEffect(() => {
    void (isSpectator ? Spectator : Race).preload();
  }, [isSpectator]);
  useScreenOn(store !== null && store.replica.value.room.phase !== "finished");
  if (!store) return <JoinStatus />;
  const { room, invite } = store.replica.value;
  if (isLarge(room.settings)) return <MassRoom key={store.id} store={store} />;
  if (room.phase !== "lobby") return <TitledRace store={store} />;
  // A room whose seats the server assigned has nothing to set up, so it shows no lobby.
  const isPaired = !invite && store.ownSeat.value?.ready;
  if (!isPaired) return <Lobby key={store.id} store={store} />;
  const isAlone = room.settings.seats === 1 || room.seats.some(({ ghost }) => ghost);
  return isAlone ? <TitledRace store={store} /> : <Matched room={room} />;
}

function TitledRace({ store }: { store: RoomStore }) {
  const { settings, seats, event, id, phase } = store.replica.value.room;
  useTournamentMatch(event, id, phase === "finished");
  useTitle([titleOf(settings.rules), ...seats.map(seatName)].join(" · "));
  const extras = useRaceExtras(store);
  const isSpectator = store.seat.value === null;
  return (
    <div class="room-screen">
      {isSpectator ? <Spectator store={store} /> : <Race store={store} extras={extras} />}
      {(isSpectator || phase === "finished") && <Reminders onlyNotice={!isSpectator && !!event} />}
    </div>
  );
}
