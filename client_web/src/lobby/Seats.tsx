import type { ComponentChildren } from "preact";
import { useKeptFocus } from "../browser/hooks";
import { Button } from "../components/buttons";
import { LevelPicker } from "../components/gameFields";
import { Name } from "../components/player";
import { teamClass } from "../components/team";
import { text } from "../i18n/lobby";
import { isLarge } from "../model/replica";
import type { Seat } from "../protocol";
import { botLevel } from "../state/bots";
import type { RoomStore } from "../state/roomStore";
import { mayEdit } from "./editing";
import { SeatControls } from "./SeatControls";

export function Seats({ store }: { store: RoomStore }) {
  const list = useKeptFocus<HTMLOListElement>();
  return (
    <ol ref={list} class="seats" aria-live="polite">
      {store.replica.value.room.seats.map((seat) => (
        <TakenSeat key={seat.player.id} store={store} seat={seat} />
      ))}
      <FreeSeats store={store} />
    </ol>
  );
}

interface TakenSeatProps {
  store: RoomStore;
  seat: Seat;
  children?: ComponentChildren;
}

export function TakenSeat({ store, seat, children }: TakenSeatProps) {
  const { room, presence } = store.replica.value;
  const index = room.seats.indexOf(seat);
  const isAway = presence.online[index] === false;
  const isMe = index === store.seat.value;
  return (
    <li class={`seat-${index} ${teamClass(seat.team)}`}>
      <Name seat={seat} isMe={isMe} />
      {seat.player.id === room.host && <small class="tag">{text.host}</small>}
      <span class={seat.ready && !isAway ? "state ready" : "state"}>
        {isAway ? text.away : seat.ready ? text.isReady : text.notReady}
      </span>
      {children}
      <SeatControls store={store} seat={seat} />
    </li>
  );
}

export function FreeSeats({ store }: { store: RoomStore }) {
  const { room } = store.replica.value;
  const free = room.settings.seats - room.seats.length;
  if (free === 0) return null;
  return (
    <li class="free">
      <span class="muted">{text.free(free)}</span>
      {room.host === store.me && <AddBot store={store} />}
    </li>
  );
}

export function AddBot({ store }: { store: RoomStore }) {
  return (
    <span class="actions">
      <LevelPicker />
      <Button
        variant="small"
        repeats={isLarge(store.replica.value.room.settings)}
        isDisabled={!mayEdit(store)}
        press={() => store.send({ type: "add_bot", level: botLevel.value })}
      >
        {text.addBot}
      </Button>
    </span>
  );
}
