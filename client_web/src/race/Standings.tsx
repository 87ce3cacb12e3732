import { lookOf } from "../games";
import { Name } from "../parts/Name";
import type { Outcome } from "../protocol";
import type { Table } from "../state/table";
import { seatName } from "../text/names";
import { text } from "../text/race";

export function verdict(result: { outcome: Outcome; places: number[] }, table: Table): string {
  const winner = result.places.indexOf(1);
  const taken = table.mirror.value.room.seats[winner];
  if (result.outcome === "void") return text.noResult;
  if (result.outcome === "drawn") return text.draw;
  if (result.places.length === 1) return text.finished;
  if (winner === table.seat.value) return text.youWin;
  return taken ? text.rivalWins(seatName(taken)) : text.finished;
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
            {last?.resigned.includes(index) ? text.resigned : look.score(last?.scores[index] ?? 0)}
            {room.settings.first_to > 1 && ` · ${text.wins(room.wins[index] ?? 0)}`}
          </span>
        </li>
      ))}
    </ol>
  );
}
