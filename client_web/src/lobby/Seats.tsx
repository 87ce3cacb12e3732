import { useState } from "preact/hooks";
import { useKeptFocus } from "../browser/hooks";
import { Button, IconButton } from "../components/buttons";
import { Confirm } from "../components/Confirm";
import { LevelPicker } from "../components/gameFields";
import { Name } from "../components/player";
import { text } from "../i18n/lobby";
import { seatName } from "../i18n/names";
import type { Seat } from "../protocol";
import { botLevel } from "../state/bots";
import type { RoomStore } from "../state/roomStore";
import { mayEdit } from "./editing";

export function Seats({ store }: { store: RoomStore }) {
  const { room, presence } = store.replica.value;
  const isHost = room.host === store.me;
  const free = room.settings.seats - room.seats.length;
  const list = useKeptFocus<HTMLOListElement>();
  return (
    <ol ref={list} class="seats" aria-live="polite">
      {room.seats.map((seat, index) => {
        const isAway = presence.online[index] === false;
        return (
          <li key={seat.player.id} class={`seat-${index}`}>
            <Name seat={seat} isMe={index === store.seat.value} />
            {seat.player.id === room.host && <small class="tag">{text.host}</small>}
            <span class={seat.ready && !isAway ? "state ready" : "state"}>
              {isAway ? text.away : seat.ready ? text.isReady : text.notReady}
            </span>
            {isHost && seat.player.id !== store.me && <Remove store={store} seat={seat} />}
          </li>
        );
      })}
      {free > 0 && (
        <li class="free">
          <span class="muted">{text.free(free)}</span>
          {isHost && (
            <span class="actions">
              <LevelPicker />
              <Button
                variant="small"
                isDisabled={!mayEdit(store)}
                press={() => store.send({ type: "add_bot", level: botLevel.value })}
              >
                {text.addBot}
              </Button>
            </span>
          )}
        </li>
      )}
    </ol>
  );
}

/** A bot can be added again, so only a person's removal is confirmed. */
function Remove({ store, seat }: { store: RoomStore; seat: Seat }) {
  const [isAsking, setAsking] = useState(false);
  const name = seatName(seat);
  const remove = () => store.send({ type: "remove", player: seat.player.id });
  return (
    <>
      <IconButton
        icon="cross"
        label={text.remove(name)}
        disabled={!mayEdit(store)}
        press={() => (seat.level === null ? setAsking(true) : remove())}
      />
      {isAsking && (
        <Confirm
          warning={text.removing(name)}
          action={text.removeForGood}
          act={remove}
          close={() => setAsking(false)}
        />
      )}
    </>
  );
}
