import { lookOf } from "../games";
import { Name } from "../parts/Name";
import type { Table } from "../state/table";
import { text } from "../text/race";

export function Standings({ table, places }: { table: Table; places: number[] }) {
  const { room } = table.mirror.value;
  const look = lookOf(room.settings.rules.game);
  const last = room.games[room.games.length - 1];
  const ranked = room.seats
    .map((seat, index) => ({ seat, index, place: places[index] ?? 0 }))
    .sort((a, b) => a.place - b.place);
  return (
    <ol class="seats">
      {ranked.map(({ seat, index, place }) => (
        <li key={index} class={`seat-${index}`}>
          <b>{place}</b>
          <Name seat={seat} isMe={index === table.seat.value} />
          <span class="state">
            {last?.resigned.includes(index) ? text.resigned : look.score(last?.scores[index] ?? 0)}
            {room.settings.first_to > 1 && ` · ${text.wins(room.wins[index] ?? 0)}`}
          </span>
        </li>
      ))}
    </ol>
  );
}
