import { useRef } from "preact/hooks";
import { session } from "../net/session";
import type { Table } from "../state/table";
import { isInReach } from "../state/visit";

const ANSWER_MS = 2000;

type Amend<T> = (change: (latest: T) => Partial<T>) => void;

/** A change builds on the last one sent, or on a slow line it would undo that one. */
export function useAmending<T>(confirmed: T, send: (amended: T) => void): Amend<T> {
  const last = useRef<{ value: T; at: number } | null>(null);
  return (change) => {
    const now = performance.now();
    const sent = last.current;
    const mayStand = sent && now - sent.at < ANSWER_MS && session.refusedAt < sent.at;
    const latest = mayStand ? sent.value : confirmed;
    last.current = { value: { ...latest, ...change(latest) }, at: now };
    send(last.current.value);
  };
}

/** Only the host, and only while a change would reach the room. */
export function mayAmend(table: Table): boolean {
  return table.mirror.value.room.host === table.me && isInReach(table);
}
