import { session } from "../net/session";
import type { Request, Room, Settings } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import { isReachable } from "../state/roomSubscription";

export const ANSWER_MS = 2000;

type Change<T> = (latest: T) => Partial<T>;

/** Whether this player is the host, and a change would reach the room. */
export function mayEdit(store: RoomStore): boolean {
  return store.replica.value.room.host === store.me && isReachable(store);
}

export const editSettings = editorOf<Settings>(
  (room) => room.settings,
  (settings) => ({ type: "configure", settings }),
);

export const editAccess = editorOf<Room["access"]>(
  (room) => room.access,
  (access) => ({ type: "set_access", access }),
);

/** Each change builds on the last one sent, which on a slow connection it would otherwise undo. */
function editorOf<T>(confirmedIn: (room: Room) => T, requestFor: (edited: T) => Request) {
  let sent: { room: string; value: T; at: number } | undefined;
  return (store: RoomStore, change: Change<T>): void => {
    const { room } = store.replica.peek();
    const now = performance.now();
    const pending =
      sent?.room === room.id && now - sent.at < ANSWER_MS && session.refusedAt < sent.at
        ? sent.value
        : undefined;
    const latest = pending ?? confirmedIn(room);
    sent = { room: room.id, value: { ...latest, ...change(latest) }, at: now };
    store.send(requestFor(sent.value));
  };
}
