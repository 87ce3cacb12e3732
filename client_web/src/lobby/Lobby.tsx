import { useRef } from "preact/hooks";
import { tell } from "../browser/notice";
import { lookOf } from "../games";
import { useMessages } from "../net/useMessages";
import { Button } from "../parts/Button";
import { Emotes } from "../parts/Emotes";
import { Frame } from "../parts/Frame";
import { Invite } from "../parts/Invite";
import { NameField } from "../parts/NameField";
import type { Table } from "../state/table";
import { visit } from "../state/visit";
import { text } from "../text/lobby";
import { AccessForm } from "./AccessForm";
import { Seats } from "./Seats";
import { SettingsForm } from "./SettingsForm";
import { useFit } from "./useFit";
import "./lobby.css";

export function Lobby({ table }: { table: Table }) {
  const { room, invite, presence } = table.mirror.value;
  const { settings } = room;
  const look = lookOf(settings.rules.game);
  const cramped = room.seats.filter((_, seat) => presence.cramped[seat]);
  const { turnsGravity } = useFit(table);
  const invitesFirst = room.host === table.me && room.seats.length < settings.seats;
  const invitation = invite && <Invite invite={invite} isLocked={room.access.locked} />;
  return (
    <Frame title={look.title} class="lobby">
      <header>
        <h1>{look.title}</h1>
        <p class="aside">
          {text.summary(look.board(settings.rules), look.goal(settings.rules))}
          {settings.first_to > 1 && text.firstTo(settings.first_to)}
          {turnsGravity && text.turned}
          {room.chosen_seed && text.chosenSeed}
        </p>
        <div class="ready-bar">
          <ReadyButton table={table} />
        </div>
      </header>
      <div class="column">
        {invitesFirst && invitation}
        <section class="card" aria-label={text.seats}>
          <Seats table={table} />
          {cramped.length > 0 && (
            <p class="warning">{text.cramped(cramped.map(({ player }) => player.name))}</p>
          )}
          <NameField />
          <Emotes table={table} spread />
        </section>
        {!invitesFirst && invitation}
      </div>
      <div class="column">
        <SettingsForm table={table} />
        <AccessForm table={table} />
      </div>
    </Frame>
  );
}

function ReadyButton({ table }: { table: Table }) {
  const { room } = table.mirror.value;
  const mine = room.seats[table.seat.value ?? -1];
  if (!mine) return <FreeSeat table={table} />;
  const wish = table.wish.request.value;
  const isReady = wish?.type === "ready" ? wish.ready : mine.ready;
  return (
    <Button
      look={isReady ? "large" : "large primary"}
      press={() => table.wish.make({ type: "ready", ready: !isReady })}
    >
      {isReady ? text.unready : text.ready}
    </Button>
  );
}

function FreeSeat({ table }: { table: Table }) {
  const { room } = table.mirror.value;
  const { invite } = visit;
  const hasAsked = useRef(false);
  useMessages((message) => {
    if (message.type !== "snapshot" || !hasAsked.current) return;
    hasAsked.current = false;
    if (!message.room.seats.some(({ player }) => player.id === table.me)) tell(text.noSeat);
  });
  if (!invite || room.access.locked || room.seats.length >= room.settings.seats) {
    return <p class="aside">{invite && room.access.locked ? text.lockedOut : text.watching}</p>;
  }
  const ask = () => {
    hasAsked.current = true;
    table.send({ type: "join", room: room.id, invite });
  };
  return (
    <Button look="large primary" press={ask}>
      {text.takeSeat}
    </Button>
  );
}
