import { useLayoutEffect, useState } from "preact/hooks";
import { useTimeout } from "../../browser/timers";
import { visit } from "../../state/visit";
import { useIsSpent } from "../useWatched";

const WALKED_OUT_MS = 15_000;

/**
 * The room to show, given the one in which the player last sat down. A delayed view is behind the
 * player, so later rooms wait their turn until it has played to the finish.
 */
export function useRunningOrder(latest: string | null): string | null {
  const [order, setOrder] = useState<readonly string[]>([]);
  const [room = null, next] = order;
  const table = visit.tableIn(room);
  const shown = table?.mirror.value.room;
  const moveOn = () => setOrder((rooms) => rooms.filter((other) => other !== room));
  useLayoutEffect(() => {
    if (latest) setOrder((rooms) => (rooms.includes(latest) ? rooms : [...rooms, latest]));
  }, [latest]);

  const isDone = useIsSpent(table) || (next !== undefined && shown?.phase === "lobby");
  useLayoutEffect(() => {
    if (isDone && room) moveOn();
  }, [isDone, table]);

  // Once the delay has passed, a match that still goes on is one that the player walked out of.
  const isLeftBehind = next !== undefined && shown && !shown.result && !table?.cutOff.value;
  useTimeout(isLeftBehind ? 1000 * shown.access.delay_s + WALKED_OUT_MS : null, moveOn, [room]);
  return room;
}
