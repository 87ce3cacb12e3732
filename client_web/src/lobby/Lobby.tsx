import { useEffect, useRef, useState } from "preact/hooks";
import { fitScreen, isCramped, type Size } from "../board/fit";
import { useWindowEvents } from "../browser/hooks";
import { showNotice } from "../browser/notice";
import { Button, PageLink } from "../components/buttons";
import { Emotes } from "../components/Emotes";
import { PageLayout } from "../components/PageLayout";
import { NameField } from "../components/playerFields";
import { Invite } from "../components/sharing";
import { definitionOf, shapeOf, titleOf } from "../games";
import { text } from "../i18n/lobby";
import { seatName } from "../i18n/names";
import { say } from "../i18n/phrases";
import { text as seats } from "../i18n/seats";
import { useMessages } from "../net/session";
import type { RoomStore } from "../state/roomStore";
import { isReachable, roomSubscription } from "../state/roomSubscription";
import { AccessForm } from "./AccessForm";
import { sentMap } from "./MapDrawing";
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
          {store.seat.value !== null && (
            <PageLink to="/" class="button small" before={() => roomSubscription.leave()}>
              {seats.leave}
            </PageLink>
          )}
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
  const { room } = store.replica.value;
  const mine = room.seats[store.seat.value ?? -1];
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
  if (!mine) return <FreeSeat store={store} watching={text.watching} />;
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

/** `watching` is said where there is no seat to take. */
export function FreeSeat({ store, watching }: { store: RoomStore; watching: string }) {
  const { room } = store.replica.value;
  const { invite } = roomSubscription;
  const hasAsked = useRef(false);
  useMessages((message) => {
    if (message.type !== "snapshot" || !hasAsked.current) return;
    hasAsked.current = false;
    if (!message.room.seats.some(({ player }) => player.id === store.me)) showNotice(text.noSeat);
  });
  if (!invite || room.access.locked || room.seats.length >= room.settings.seats) {
    return <p class="muted">{invite && room.access.locked ? text.lockedOut : watching}</p>;
  }
  const ask = () => {
    hasAsked.current = true;
    store.send({ type: "join", room: room.id, invite });
  };
  return (
    <Button variant="large primary" press={ask}>
      {text.takeSeat}
    </Button>
  );
}

/** Tells the room whether its board suits this screen, so that the host can change it. */
export function useFit(store: RoomStore): { turnsGravity: boolean } {
  const { room, presence } = store.replica.value;
  const { rules } = room.settings;
  const screen = useScreen();
  const shape = shapeOf(rules, screen);
  const cramped = isCramped(shape, screen);
  const reported = presence.cramped[store.seat.value ?? -1];
  const needsReport = reported !== undefined && reported !== cramped && isReachable(store);
  useEffect(() => {
    if (needsReport) store.send({ type: "fit", cramped });
  }, [store, cramped, needsReport]);
  const hasGravity = "gravity" in rules && rules.gravity !== "none";
  return { turnsGravity: hasGravity && fitScreen(shape, screen).turned };
}

function useScreen(): Size {
  const measure = () => ({ width: innerWidth, height: innerHeight });
  const [screen, setScreen] = useState(measure);
  useWindowEvents(["resize"], () => setScreen(measure()));
  return screen;
}
