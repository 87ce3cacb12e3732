import type {
  Game,
  Meter,
  OwnPlace,
  Presence,
  Racer,
  Room,
  RoomUpdate,
  Settings,
  Snapshot,
  WholeField,
} from "../protocol";

export const MOST_SEATS = { small: 8, large: 200 };

/** A large room holds a mass race, and tells each socket only what it can show. */
export function isLarge({ seats }: Pick<Settings, "seats">): boolean {
  return seats > MOST_SEATS.small;
}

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
  /** In a large room, where the other racers in `game` are not kept up: a player's latest place. */
  readonly standing?: OwnPlace;
  /** The same for a spectator. */
  readonly field?: WholeField;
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
      return { ...replica, room: withSeats(update.room, before.room), roomAt: now };
    case "started": {
      const room = withSeats(update.room, before.room);
      return { ...replica, room, game: withRacers(update.game, room), roomAt: now, clockAt: now };
    }
    case "seat": {
      const seats = [...before.room.seats];
      seats.splice(update.seat, 1, ...(update.holder ? [update.holder] : []));
      return { ...replica, room: { ...before.room, seats } };
    }
    case "place":
      return { ...atTime(replica, update.ms, now), standing: update };
    case "field":
      return { ...atTime(replica, update.ms, now), field: update };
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

/** A large room leaves out seats that have not changed. */
function withSeats(room: Room, before: Room): Room {
  return isLarge(room.settings) && room.seats.length === 0
    ? { ...room, seats: before.seats }
    : room;
}

/** Everyone starts alike, so a large room sends one racer. */
export function withRacers(game: Game, { settings, seats }: Room): Game {
  const [racer] = game.racers;
  return isLarge(settings) && racer ? { ...game, racers: seats.map(() => racer) } : game;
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
