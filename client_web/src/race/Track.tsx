import { leaderOf, progressOf } from "../model/progress";
import { Icon } from "../parts/Icon";
import type { Seat } from "../protocol";
import type { Table } from "../state/table";
import { seatName } from "../text/names";
import { text } from "../text/race";
import "../styles/track.css";

/** The race at a glance. The lanes say the same in numbers. */
export function Track({ table }: { table: Table }) {
  const { room, game } = table.mirror.value;
  if (!game) return null;
  const progress = progressOf(game, room.settings.rules.seconds);
  const leader = room.seats.length > 1 ? leaderOf(game.racers) : null;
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

/** A seat's colour and initial, or its crown while it leads. */
export function Token({ seat, leads }: { seat: Seat; leads: boolean }) {
  const [initial = ""] = seatName(seat).match(/[\p{L}\p{N}]/u) ?? [];
  return leads ? (
    <span class="token" role="img" aria-label={text.leads}>
      <Icon name="crown" />
    </span>
  ) : (
    <span class="token" aria-hidden="true" data-initial={initial} />
  );
}
