import type { ComponentChildren } from "preact";
import { TeamBar } from "../battle/TeamBar";
import { SeatBadge } from "../components/player";
import { crownedIn, crownedTeamIn, progressOf } from "../model/progress";
import type { RoomStore } from "../state/roomStore";
import "./progress-track.css";

/** How the seats or the teams stand, in one picture. The seat panels give the same in numbers. */
export function Progress({ store }: { store: RoomStore }) {
  const replica = store.replica.value;
  const { room, game } = replica;
  if (!game) return null;
  if (room.settings.teams) {
    return (
      <TeamBar
        racers={game.racers}
        teams={room.seats.map(({ team }) => team)}
        leader={crownedTeamIn(replica)}
        goalScore={game.goal_score}
        limits={game.ice_limits}
      />
    );
  }
  // Points do not win a battle that has no goal, and its meters show what does.
  if (game.ice_limits && !game.goal_score) return null;
  const progress = progressOf(game, room.settings.rules.seconds);
  const leader = crownedIn(replica);
  return (
    <div class={game.goal_score ? "progress-track to-finish" : "progress-track"} aria-hidden="true">
      {room.seats.map((taken, seat) => (
        <ProgressRow
          key={taken.player.id}
          class={`seat-${seat} ${seat === store.seat.value ? "me" : ""}`}
          progress={progress[seat]}
          isOut={game.racers[seat]?.meter?.out}
        >
          <SeatBadge seat={taken} leads={seat === leader} />
        </ProgressRow>
      ))}
    </div>
  );
}

interface RowProps {
  class: string;
  progress: number | undefined;
  isOut?: boolean;
  children: ComponentChildren;
}

export function ProgressRow({ class: classes, progress, isOut, children }: RowProps) {
  return (
    <div
      class={`progress-row ${classes}`}
      style={{ "--progress": progress }}
      data-out={isOut || undefined}
    >
      <div class="progress-fill" />
      <div class="progress-marker">{children}</div>
    </div>
  );
}
