import type { Presence, Request, Room, Seat } from "../protocol";

type RematchStatus = "wants" | "left" | "away" | "undecided";

/** Each seat's answer to a rematch. A player who is away delays it until they are back. */
export function rematchStatuses(
  seats: readonly Seat[],
  { online }: Pick<Presence, "online">,
): RematchStatus[] {
  return seats.map(({ rematch }, seat) => {
    if (rematch !== null) return rematch ? "wants" : "left";
    return online[seat] ? "undecided" : "away";
  });
}

/** The requests that open a room with the same settings and the same bots. With `watch` its host has no seat. */
export function roomLike(
  { settings, seats }: Pick<Room, "settings" | "seats">,
  watch?: boolean,
): Request[] {
  const bots = seats.flatMap(({ level }): Request[] => (level ? [{ type: "add_bot", level }] : []));
  return [{ type: "create", settings, watch }, ...bots];
}
