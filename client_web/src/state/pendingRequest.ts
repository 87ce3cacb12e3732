import { computed } from "@preact/signals";
import type { RoomReplica } from "../model/replica";
import { Resender } from "../net/resend";
import type { Request } from "../protocol";

type Repeatable = Extract<Request, { type: "ready" | "resign" | "rematch" }>;

function isSettled(pending: Repeatable, { room, game }: RoomReplica, seat: number): boolean {
  const taken = room.seats[seat];
  if (room.closed) return true;
  // A large room's host needs no seat to call the next race.
  if (!taken) return pending.type !== "rematch" || room.rematch !== null;
  switch (pending.type) {
    case "ready":
      return room.phase !== "lobby" || taken.ready === pending.ready;
    case "resign":
      return (
        room.phase !== "playing" || game?.number !== pending.game || !game.racers[seat]?.racing
      );
    case "rematch":
      return room.rematch !== null || taken.rematch === pending.want;
  }
}

/** Ready, Resign or Rematch, sent again until the room shows it, so that an outage loses none. */
export class PendingRequest {
  readonly request = computed((): Repeatable | null => this.resender.waiting.value[0] ?? null);
  private readonly resender: Resender<Repeatable>;

  constructor(send: (request: Repeatable) => void) {
    this.resender = new Resender(send, { intervalMs: 2000 });
  }

  /** Replaces any request that is still waiting. */
  start(pending: Repeatable): void {
    this.cancel();
    this.resender.add(pending);
  }

  cancelIfDone(replica: RoomReplica, seat: number | null): void {
    this.resender.remove((pending) => isSettled(pending, replica, seat ?? -1));
  }

  resend(): void {
    this.resender.resend();
  }

  cancel(): void {
    this.resender.clear();
  }
}
