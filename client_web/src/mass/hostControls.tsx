import { useLayoutEffect, useState } from "preact/hooks";
import { Button, IconButton } from "../components/buttons";
import { Confirm } from "../components/Confirm";
import { Dialog } from "../components/Dialog";
import { text } from "../i18n/mass";
import { mayEdit } from "../lobby/editing";
import { SeatControls } from "../lobby/SeatControls";
import type { RoomStore } from "../state/roomStore";
import { Arrivals } from "./Arrivals";

export function PlayerList({ store }: { store: RoomStore }) {
  const { room, presence } = store.replica.value;
  return (
    <Arrivals
      seats={room.seats}
      online={presence.online}
      controlsOf={(seat) => <SeatControls store={store} seat={seat} />}
    />
  );
}

/** After the start, the host's list is behind a button. */
export function PlayersButton({ store }: { store: RoomStore }) {
  const [isOpen, setOpen] = useState(false);
  const { host, phase } = store.replica.value.room;
  // It must not cover the result.
  useLayoutEffect(() => setOpen(false), [phase === "finished"]);
  if (host !== store.me || phase === "lobby") return null;
  return (
    <>
      <IconButton icon="people" label={text.playerList} press={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={text.playerList} close={() => setOpen(false)} isMenu>
          <PlayerList store={store} />
          <StopButton store={store} />
        </Dialog>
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
