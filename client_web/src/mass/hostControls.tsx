import { useState } from "preact/hooks";
import { Button, IconButton } from "../components/buttons";
import { Confirm } from "../components/Confirm";
import { text as lobby } from "../i18n/lobby";
import { text } from "../i18n/mass";
import { seatName } from "../i18n/names";
import { mayEdit } from "../lobby/editing";
import type { Seat } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import { Arrivals } from "./Arrivals";

export function PlayerList({ store }: { store: RoomStore }) {
  const { room, presence } = store.replica.value;
  return (
    <Arrivals
      seats={room.seats}
      online={presence.online}
      nameOf={(seat) => <ManagedName store={store} seat={seat} />}
    />
  );
}

function ManagedName({ store, seat }: { store: RoomStore; seat: Seat }) {
  const name = seatName(seat);
  const player = seat.player.id;
  return (
    <>
      <bdi>{name}</bdi>
      {player !== store.me && (
        <IconButton
          icon="cross"
          label={lobby.remove(name)}
          isDisabled={!mayEdit(store)}
          press={() => store.send({ type: "remove", player })}
        />
      )}
    </>
  );
}

export function StopButton({ store }: { store: RoomStore }) {
  const [isAsking, setAsking] = useState(false);
  const { host, phase } = store.replica.value.room;
  if (host !== store.me || phase !== "playing") return null;
  return (
    <>
      <Button variant="small" isDisabled={!mayEdit(store)} press={() => setAsking(true)}>
        {text.stop}
      </Button>
      {isAsking && (
        <Confirm
          warning={text.stopping}
          action={text.stopNow}
          act={() => store.send({ type: "stop" })}
          close={() => setAsking(false)}
        />
      )}
    </>
  );
}
