import type { Game, Meter, Presence, Racer, Room, RoomUpdate, Snapshot } from "../protocol";

export type RacerState = Omit<Racer, "board">;

/**
 * This client's copy of a room, without the boards. Times ending in `At` are on the local clock.
 */
export interface RoomReplica {
  readonly epoch: number;
  readonly seq: number;
  readonly room: Room;
  readonly game: (Omit<Game, "racers"> & { racers: RacerState[] }) | null;
  readonly presence: Presence;
  readonly invite: string | null;
  readonly roomAt: number;
  readonly clockAt: number;
}

export function replicaFrom(snapshot: Snapshot, now: number): RoomReplica {
  const { epoch, seq, room, game, presence, invite } = snapshot;
  return { epoch, seq, room, game, presence, invite, roomAt: now, clockAt: now };
}

/** "missed" means that an update was lost, so the replica needs a new snapshot. */
export function orderOf(update: RoomUpdate, replica: RoomReplica): "old" | "next" | "missed" {
  const expected = update.type === "pulse" ? replica.seq : replica.seq + 1;
  const ahead = update.epoch - replica.epoch || update.seq - expected;
  return ahead < 0 ? "old" : ahead > 0 ? "missed" : "next";
}

export function applyUpdate(before: RoomReplica, update: RoomUpdate, now: number): RoomReplica {
  const replica = { ...before, seq: update.seq };
  switch (update.type) {
    case "pulse": {
      const clockAt = before.presence.paused ? now : before.clockAt;
      return { ...replica, presence: update.presence, clockAt };
    }
    case "room":
      return { ...replica, room: update.room, roomAt: now };
    case "started":
      return { ...replica, room: update.room, game: update.game, roomAt: now, clockAt: now };
    case "moved": {
      const moved = withRacer(atTime(replica, update.ms, now), update.seat, (racer) => ({
        score: update.score,
        racing: update.racing,
        moves: racer.moves + 1,
        next_n: update.n + 1,
      }));
      return (update.exchange?.meters ?? []).reduce(withMeter, moved);
    }
    case "refused":
      return withRacer(atTime(replica, update.ms, now), update.seat, () => ({
        next_n: update.n + 1,
      }));
    case "hinted":
      return withRacer(replica, update.seat, () => ({ hints: update.hints }));
    case "resigned":
      return withRacer(replica, update.seat, () => ({ racing: false, resigned: true }));
    case "clock":
      return atTime(replica, update.ms, now);
    default:
      // An unknown update from a newer server still takes its number.
      return replica;
  }
}

function atTime(replica: RoomReplica, ms: number, now: number): RoomReplica {
  return { ...replica, game: replica.game && { ...replica.game, ms }, clockAt: now };
}

function withMeter(replica: RoomReplica, meter: Meter): RoomReplica {
  return withRacer(replica, meter.seat, ({ racing }) => ({ meter, racing: racing && !meter.out }));
}

function withRacer(
  replica: RoomReplica,
  seat: number,
  change: (racer: RacerState) => Partial<RacerState>,
): RoomReplica {
  if (!replica.game) return replica;
  const racers = replica.game.racers.map((racer, index) =>
    index === seat ? { ...racer, ...change(racer) } : racer,
  );
  return { ...replica, game: { ...replica.game, racers } };
}
