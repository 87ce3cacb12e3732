import type { Game, Presence, Racer, Room, RoomEvent, Snapshot } from "../protocol";

export type Standing = Omit<Racer, "board">;

/** This client's copy of a room, less the boards. Times ending in `At` are on the local clock. */
export interface Mirror {
  readonly epoch: number;
  readonly seq: number;
  readonly room: Room;
  readonly game: (Omit<Game, "racers"> & { racers: Standing[] }) | null;
  readonly presence: Presence;
  readonly invite: string | null;
  readonly roomAt: number;
  readonly clockAt: number;
}

export function mirrorFrom(snapshot: Snapshot, now: number): Mirror {
  const { epoch, seq, room, game, presence, invite } = snapshot;
  return { epoch, seq, room, game, presence, invite, roomAt: now, clockAt: now };
}

/** "missed" means that only a snapshot can mend the mirror. */
export function placeOf(event: RoomEvent, mirror: Mirror): "old" | "next" | "missed" {
  const expected = event.type === "pulse" ? mirror.seq : mirror.seq + 1;
  const ahead = event.epoch - mirror.epoch || event.seq - expected;
  return ahead < 0 ? "old" : ahead > 0 ? "missed" : "next";
}

export function follow(before: Mirror, event: RoomEvent, now: number): Mirror {
  const mirror = { ...before, seq: event.seq };
  switch (event.type) {
    case "pulse": {
      const clockAt = before.presence.paused ? now : before.clockAt;
      return { ...mirror, presence: event.presence, clockAt };
    }
    case "room":
      return { ...mirror, room: event.room, roomAt: now };
    case "started":
      return { ...mirror, room: event.room, game: event.game, roomAt: now, clockAt: now };
    case "moved":
      return withRacer(atTime(mirror, event.ms, now), event.seat, (racer) => ({
        score: event.score,
        racing: event.racing,
        moves: racer.moves + 1,
        next_n: event.n + 1,
      }));
    case "refused":
      return withRacer(atTime(mirror, event.ms, now), event.seat, () => ({ next_n: event.n + 1 }));
    case "hinted":
      return withRacer(mirror, event.seat, () => ({ hints: event.hints }));
    case "resigned":
      return withRacer(mirror, event.seat, () => ({ racing: false }));
    case "clock":
      return atTime(mirror, event.ms, now);
    default:
      // An event that only a later server knows still takes a number.
      return mirror;
  }
}

function atTime(mirror: Mirror, ms: number, now: number): Mirror {
  return { ...mirror, game: mirror.game && { ...mirror.game, ms }, clockAt: now };
}

function withRacer(
  mirror: Mirror,
  seat: number,
  change: (racer: Standing) => Partial<Standing>,
): Mirror {
  if (!mirror.game) return mirror;
  const racers = mirror.game.racers.map((racer, index) =>
    index === seat ? { ...racer, ...change(racer) } : racer,
  );
  return { ...mirror, game: { ...mirror.game, racers } };
}
