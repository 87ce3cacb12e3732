import { useState } from "preact/hooks";
import { Button } from "../parts/Button";
import { Confirm } from "../parts/Confirm";
import { IconButton } from "../parts/IconButton";
import { LevelPicker } from "../parts/LevelPicker";
import { Name } from "../parts/Name";
import type { Seat } from "../protocol";
import { botLevel } from "../state/bots";
import type { Table } from "../state/table";
import { text } from "../text/lobby";
import { seatName } from "../text/names";
import { mayAmend } from "./useAmending";

export function Seats({ table }: { table: Table }) {
  const { room, presence } = table.mirror.value;
  const isHost = room.host === table.me;
  const free = room.settings.seats - room.seats.length;
  return (
    <ol class="seats" aria-live="polite">
      {room.seats.map((seat, index) => {
        const isAway = presence.online[index] === false;
        return (
          <li key={seat.player.id} class={`seat-${index}`}>
            <Name seat={seat} isMe={index === table.seat.value} />
            {seat.player.id === room.host && <small class="tag">{text.host}</small>}
            <span class={seat.ready && !isAway ? "state ready" : "state"}>
              {isAway ? text.away : seat.ready ? text.isReady : text.notReady}
            </span>
            {isHost && seat.player.id !== table.me && <Remove table={table} seat={seat} />}
          </li>
        );
      })}
      {free > 0 && (
        <li class="free">
          <span class="aside">{text.free(free)}</span>
          {isHost && (
            <span class="actions">
              <LevelPicker />
              <Button
                look="small"
                isOff={!mayAmend(table)}
                press={() => table.send({ type: "add_bot", level: botLevel.value })}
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
function Remove({ table, seat }: { table: Table; seat: Seat }) {
  const [isAsking, setAsking] = useState(false);
  const name = seatName(seat);
  const remove = () => table.send({ type: "remove", player: seat.player.id });
  return (
    <>
      <IconButton
        icon="cross"
        label={text.remove(name)}
        disabled={!mayAmend(table)}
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
