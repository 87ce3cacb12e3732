import { useState } from "preact/hooks";
import { Name } from "../parts/Name";
import type { Table } from "../table";
import { LevelPicker } from "./LevelPicker";

export function Seats({ table }: { table: Table }) {
  const { room, presence } = table.mirror.value;
  const [level, setLevel] = useState(2);
  const isHost = room.host === table.me;
  const free = room.settings.seats - room.seats.length;
  return (
    <ol class="seats">
      {room.seats.map((seat, index) => {
        const state =
          presence.online[index] === false ? "Away" : seat.ready ? "Ready" : "Not ready";
        return (
          <li key={seat.player.id} class={`seat-${index}`}>
            <Name seat={seat} isMe={index === table.seat.value} />
            {seat.player.id === room.host && <small class="tag">host</small>}
            {isHost && seat.level !== null && (
              <button
                type="button"
                class="button small"
                onClick={() => table.send({ type: "remove", player: seat.player.id })}
              >
                Remove
              </button>
            )}
            <span class={state === "Ready" ? "state ready" : "state"}>{state}</span>
          </li>
        );
      })}
      {free > 0 && (
        <li class="free">
          <span class="aside">Waiting for {free === 1 ? "one more player" : `${free} more`}…</span>
          {isHost && (
            <span class="actions">
              <LevelPicker level={level} choose={setLevel} />
              <button
                type="button"
                class="button small"
                onClick={() => table.send({ type: "add_bot", level })}
              >
                Add a bot
              </button>
            </span>
          )}
        </li>
      )}
    </ol>
  );
}
