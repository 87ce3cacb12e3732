import { useTitle } from "../browser/hooks";
import { IconButton, MuteButton } from "../components/buttons";
import { Brand } from "../components/PageLayout";
import { Reminders } from "../components/Reminders";
import { titleOf } from "../games";
import { text as lobby } from "../i18n/lobby";
import { text } from "../i18n/mass";
import { TakeSeat } from "../lobby/ownSeat";
import { hidesInvites } from "../net/links";
import { Race } from "../race/Race";
import type { RoomStore } from "../state/roomStore";
import { useTournamentMatch } from "../state/tournamentMatch";
import { HostLobby } from "./HostLobby";
import { PlayersButton, StopButton } from "./hostControls";
import { OwnPlace } from "./OwnPlace";
import { Projector } from "./Projector";
import { OwnResult, ResultActions } from "./results";
import { Waiting } from "./Waiting";

const EXTRAS = [{ Progress: OwnPlace, Result: OwnResult }];

/** The page of a large room, for its host, a player or a spectator. */
export function MassRoom({ store }: { store: RoomStore }) {
  const { id, event, phase, host } = store.replica.value.room;
  const mine = store.ownSeat.value;
  useTournamentMatch(event, id, phase === "finished");
  if (phase === "lobby" && host === store.me) return <HostLobby store={store} />;
  if (phase === "lobby" && mine) return <Waiting store={store} player={mine.player} />;
  return <MassRace store={store} />;
}

function MassRace({ store }: { store: RoomStore }) {
  const { settings, phase, event, host } = store.replica.value.room;
  const isSeated = store.seat.value !== null;
  useTitle(`${text.massRace} · ${titleOf(settings.rules)}`);
  const onlyNotice = isSeated ? !!event : host === store.me;
  return (
    <div class="room-screen mass-race">
      {isSeated ? <Race store={store} extras={EXTRAS} /> : <Audience store={store} />}
      {(!isSeated || phase === "finished") && <Reminders onlyNotice={onlyNotice} />}
    </div>
  );
}

/** The projector, with the controls of a host or a spectator who has no seat. */
function Audience({ store }: { store: RoomStore }) {
  const { room, invite } = store.replica.value;
  const isHost = room.host === store.me;
  const showsCode = isHost && invite && !hidesInvites.value && !room.access.locked && !room.closed;
  return (
    <main>
      <h1 class="sr-only">{text.massRace}</h1>
      <Projector
        key={room.id}
        store={store}
        before={<Brand />}
        after={
          <>
            {showsCode && (
              <span class="stage-code">
                {lobby.inviteCode} <b translate={false}>{invite}</b>
              </span>
            )}
            <StopButton store={store} />
            <PlayersButton store={store} />
            {isHost && <MuteButton />}
            {document.fullscreenEnabled && (
              <IconButton icon="expand" label={text.fullScreen} press={toggleFullScreen} />
            )}
          </>
        }
      >
        {room.phase === "lobby" && <TakeSeat store={store} watching={text.hostStarts} />}
        {room.phase !== "lobby" && invite && !isHost && !room.closed && (
          <p class="warning">{text.nextRaceIsYours}</p>
        )}
        {room.phase === "finished" && <ResultActions store={store} />}
      </Projector>
    </main>
  );
}

function toggleFullScreen(): Promise<void> {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}
