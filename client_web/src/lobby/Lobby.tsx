import { useEffect, useState } from "preact/hooks";
import { Button } from "../components/buttons";
import { Emotes } from "../components/Emotes";
import { PageLayout } from "../components/PageLayout";
import { NameField } from "../components/playerFields";
import { Invite } from "../components/sharing";
import { definitionOf, titleOf } from "../games";
import { text } from "../i18n/lobby";
import { seatName } from "../i18n/names";
import { say } from "../i18n/phrases";
import type { RoomStore } from "../state/roomStore";
import { AccessForm } from "./AccessForm";
import { sentMap } from "./MapDrawing";
import { LeaveRoom, TakeSeat, useFit } from "./ownSeat";
import { Seats } from "./Seats";
import { SettingsForm } from "./SettingsForm";
import { Teams } from "./Teams";
import "./lobby.css";

export function Lobby({ store }: { store: RoomStore }) {
  const { room, invite, presence } = store.replica.value;
  const { settings } = room;
  const definition = definitionOf(settings.rules.game);
  const addition = settings.rules.battle ? "battle" : "powers";
  const cramped = room.seats.filter((_, seat) => presence.cramped[seat]);
  const { turnsGravity } = useFit(store);
  const invitesFirst = room.host === store.me && room.seats.length < settings.seats;
  const invitation = invite && <Invite invite={invite} isLocked={room.access.locked} />;
  return (
    <PageLayout title={titleOf(settings.rules)} class="lobby">
      <header>
        <h1>{titleOf(settings.rules)}</h1>
        <p class="muted">
          {text.summary(
            definition.board(settings.rules),
            definition.goal(settings.rules, settings.seats === 1),
          )}
          {settings.first_to > 1 && text.firstTo(settings.first_to)}
          {settings.rules.powers && `${say(definition.descriptions[addition])} `}
          {turnsGravity && text.turned}
          {room.chosen_seed && text.chosenSeed}
        </p>
        <div class="ready-bar">
          <ReadyButton store={store} />
        </div>
      </header>
      <div class="column">
        {invitesFirst && invitation}
        <section class="card" aria-label={text.seats}>
          {settings.teams ? <Teams store={store} /> : <Seats store={store} />}
          {cramped.length > 0 && <p class="warning">{text.cramped(cramped.map(seatName))}</p>}
          {!room.access.generated_names && <NameField />}
          <Emotes store={store} spread />
          {store.seat.value !== null && <LeaveRoom />}
        </section>
        {!invitesFirst && invitation}
      </div>
      <div class="column">
        <SettingsForm store={store} />
        <AccessForm store={store} />
      </div>
    </PageLayout>
  );
}

function ReadyButton({ store }: { store: RoomStore }) {
  const mine = store.ownSeat.value;
  const [awaitsMap, setAwaitsMap] = useState(false);
  // The match must not start on other settings than those that this page shows.
  const becomeReady = () => {
    const isMapSent = sentMap.peek() !== null;
    setAwaitsMap(isMapSent);
    if (!isMapSent && !revealRefusedField()) store.pending.start({ type: "ready", ready: true });
  };
  const isDue = awaitsMap && sentMap.value === null;
  useEffect(() => {
    if (isDue) becomeReady();
  }, [isDue]);
  if (!mine) return <TakeSeat store={store} watching={text.watching} />;
  const pending = store.pending.request.value;
  const isReady = pending?.type === "ready" ? pending.ready : mine.ready;
  return (
    <Button
      variant={isReady ? "large" : "large primary"}
      press={() => (isReady ? store.pending.start({ type: "ready", ready: false }) : becomeReady())}
    >
      {isReady ? text.unready : text.ready}
    </Button>
  );
}

/** Leads to a box whose value the room has not taken, if there is one. */
function revealRefusedField(): boolean {
  const box = document.querySelector<HTMLElement>(".lobby fieldset [aria-invalid=true]:enabled");
  box?.closest("details")?.setAttribute("open", "");
  box?.focus();
  return box !== null;
}
