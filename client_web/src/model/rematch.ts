import type { Presence, Request, Room, Seat } from "../protocol";

type Stance = "wants" | "left" | "away" | "undecided";

/** Where each seat stands on a rematch. One who is away holds it up until they are back. */
export function stances(seats: readonly Seat[], { online }: Pick<Presence, "online">): Stance[] {
  return seats.map(({ rematch }, seat) => {
    if (rematch !== null) return rematch ? "wants" : "left";
    return online[seat] ? "undecided" : "away";
  });
}

/** Opens a room with the same settings and the same bots. */
export function roomLike({ settings, seats }: Pick<Room, "settings" | "seats">): Request[] {
  const bots = seats.flatMap(({ level }): Request[] => (level ? [{ type: "add_bot", level }] : []));
  return [{ type: "create", settings }, ...bots];
}
