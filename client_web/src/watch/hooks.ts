import { useMemo, useState } from "preact/hooks";
import { KNOCKOUT_MS } from "../battle/timing";
import { useThrottled, useTimeout } from "../browser/hooks";
import type { RoomStore } from "../state/roomStore";
import { roomSubscription } from "../state/roomSubscription";

const RESULT_MS = 6000;

/** Whether the room is gone, had ended before this viewer came, or has shown its result. */
export function useIsDone(store: RoomStore | null, ms = RESULT_MS): boolean {
  const cameLate = useMemo(() => isFinished(store), [store]);
  const [shown, setShown] = useState<RoomStore | null>(null);
  useTimeout(isFinished(store) ? ms : null, () => setShown(store), [store]);
  return store ? cameLate || shown === store : roomSubscription.joinError.value !== null;
}

/** Whether a game has just ended in a knockout, which no card should cover yet. */
export function useShowsKnockout(store: RoomStore): boolean {
  const { games } = store.replica.value.room;
  const isFresh = useThrottled(games.length, KNOCKOUT_MS) !== games.length;
  return isFresh && games[games.length - 1]?.explanation?.ending === "knockout";
}

function isFinished(store: RoomStore | null): boolean {
  return store?.replica.value.room.phase === "finished";
}
