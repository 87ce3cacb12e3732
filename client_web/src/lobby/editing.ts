import { useRef } from "preact/hooks";
import { session } from "../net/session";
import type { RoomStore } from "../state/roomStore";
import { isReachable } from "../state/roomSubscription";

export const ANSWER_MS = 2000;

type Edit<T> = (change: (latest: T) => Partial<T>) => void;

/**
 * Each change builds on the last one sent. Otherwise, on a slow connection, it would undo that one.
 */
export function useEditing<T>(confirmed: T, send: (edited: T) => void): Edit<T> {
  const last = useRef<{ value: T; at: number } | null>(null);
  return (change) => {
    const now = performance.now();
    const sent = last.current;
    const isPending = sent && now - sent.at < ANSWER_MS && session.refusedAt < sent.at;
    const latest = isPending ? sent.value : confirmed;
    last.current = { value: { ...latest, ...change(latest) }, at: now };
    send(last.current.value);
  };
}

/** Whether this player is the host, and a change would reach the room. */
export function mayEdit(store: RoomStore): boolean {
  return store.replica.value.room.host === store.me && isReachable(store);
}
