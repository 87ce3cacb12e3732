import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { router } from "../browser/router";
import { useTimeout } from "../browser/timers";
import type { Table } from "../state/table";
import { visit } from "../state/visit";

const RESULT_MS = 6000;

/** Keeps the socket in this room as a spectator, even if this guest has a seat there. */
export function useWatched(room: string | null): Table | null {
  useLayoutEffect(() => {
    if (room === null) return;
    const request = { type: "join", room, watch: true } as const;
    visit.enter(request);
    return () => visit.leaveIfWatching(room);
  }, [room, router.arrivals.value]);
  return visit.tableIn(room);
}

/** Whether the room is gone, had ended before this viewer came, or has shown its result. */
export function useIsSpent(table: Table | null): boolean {
  const isFinished = table?.mirror.value.room.phase === "finished";
  const cameLate = useMemo(() => isFinished, [table]);
  const [shown, setShown] = useState<Table | null>(null);
  useTimeout(isFinished ? RESULT_MS : null, () => setShown(table), [table]);
  return table ? cameLate || shown === table : visit.shutOut.value !== null;
}
