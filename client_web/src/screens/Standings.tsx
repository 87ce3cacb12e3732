import { lookOf } from "../games";
import { Name } from "../parts/Name";
import type { Outcome } from "../protocol";
import type { Table } from "../table";
import { counted } from "../text/units";

export function verdict(result: { outcome: Outcome; places: number[] }, table: Table): string {
  const winner = result.places.indexOf(1);
  if (result.outcome === "void") return "No result";
  if (result.outcome === "drawn") return "A draw";
  if (result.places.length === 1) return "Finished";
  if (winner === table.seat.value) return "You win!";
  return `${table.mirror.value.room.seats[winner]?.player.name} wins`;
}

export function Standings({ table, places }: { table: Table; places: number[] }) {
  const { room } = table.mirror.value;
  const look = lookOf(room.settings.rules.game);
  const last = room.games[room.games.length - 1];
  const ranked = room.seats
    .map((seat, index) => ({ seat, index, place: places[index] ?? 0 }))
    .sort((a, b) => a.place - b.place);
  return (
    <ol class="seats standings">
      {ranked.map(({ seat, index, place }) => (
        <li key={index} class={`seat-${index}`}>
          <b>{place}</b>
          <Name seat={seat} isMe={index === table.seat.value} />
          <span class="state">
            {last?.resigned.includes(index) ? "resigned" : look.score(last?.scores[index] ?? 0)}
            {room.settings.first_to > 1 && ` · ${counted(room.wins[index] ?? 0, "win")}`}
          </span>
        </li>
      ))}
    </ol>
  );
}
