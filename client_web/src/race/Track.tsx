import { leaderOf, progressOf } from "../model/progress";
import type { Table } from "../state/table";
import { Token } from "./Token";
import "./track.css";

/** The race at a glance. The lanes say the same in numbers. */
export function Track({ table }: { table: Table }) {
  const { room, game } = table.mirror.value;
  if (!game) return null;
  const progress = progressOf(game, room.settings.rules.seconds);
  const leader = leaderOf(game.racers);
  return (
    <div class={game.goal_score ? "track to-finish" : "track"} aria-hidden="true">
      {room.seats.map((taken, seat) => (
        <div
          key={taken.player.id}
          class={`runner seat-${seat} ${seat === table.seat.value ? "me" : ""}`}
          style={{ "--progress": progress[seat] }}
        >
          <div class="trail" />
          <div class="head">
            <Token seat={taken} leads={seat === leader} />
          </div>
        </div>
      ))}
    </div>
  );
}
