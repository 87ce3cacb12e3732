import { useLayoutEffect, useState } from "preact/hooks";
import { useTimeout } from "../browser/hooks";
import { router } from "../browser/router";
import { session } from "../net/session";
import { type Fetched, useJson } from "../net/useJson";
import type { Profile, Rating, Request } from "../protocol";
import type { RoomStore } from "./roomStore";
import { isReachable, roomSubscription } from "./roomSubscription";

/** Keeps the socket in the room or queue that this request enters, until the player navigates. */
export function useRoomSubscription(request: Request | null, address?: "replaceState"): void {
  useLayoutEffect(() => {
    if (request) roomSubscription.enter(request, address);
  }, [JSON.stringify(request), router.navigations.value]);
}

/** Keeps the socket in this room as a spectator, even if this guest has a seat there. */
export function useWatchedRoom(room: string | null): RoomStore | null {
  useLayoutEffect(() => {
    if (room === null) return;
    const request = { type: "join", room, watch: true } as const;
    roomSubscription.enter(request);
    return () => roomSubscription.leaveIfWatching(room);
  }, [room, router.navigations.value]);
  return roomSubscription.storeFor(room);
}

/** A running game sends something each second, so a longer silence is an outage. */
const SILENCE_MS = 1800;

export function useIsStalled(store: RoomStore): boolean {
  const replica = store.replica.value;
  const [lastBeforeSilence, noteSilence] = useState<unknown>(null);
  useTimeout(SILENCE_MS, () => noteSilence(replica), [replica]);
  const { phase } = replica.room;
  const silent = phase === "playing" && lastBeforeSilence === replica;
  return phase !== "finished" && (silent || !isReachable(store) || replica.presence.paused);
}

/** The player's own is fetched again until it counts their last result. */
export function useProfile(id: string | undefined): Fetched<Profile> {
  return useJson<Profile>(id ? `/api/players/${id}` : null, ({ data }) => data?.withheld === true);
}

let hasSeenRatedRoom = false;
roomSubscription.store.subscribe((store) => {
  hasSeenRatedRoom ||= store?.replica.peek().room.rated ?? false;
});

/** The player's ratings: those in `welcome`, until a rated match may have changed them. */
export function useMyRatings(): Record<string, Rating | undefined> {
  const welcome = session.welcome.value;
  const id = hasSeenRatedRoom ? welcome?.player.id : undefined;
  const { data, failure } = useProfile(id);
  if (!id || failure) return welcome?.ratings ?? {};
  return Object.fromEntries(
    Object.entries(data?.games ?? {}).map(([game, { rating }]) => [game, rating]),
  );
}
