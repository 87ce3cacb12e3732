import { useEffect, useRef, useState } from "preact/hooks";
import { useTimeout } from "../../browser/hooks";
import type { TournamentView } from "../../protocol";
import { roomSubscription } from "../../state/roomSubscription";
import { useIsDone } from "../../watch/hooks";

const STANDINGS_MS = 4000;

/** The best placed players' match. It stays until its result is shown, and the standings follow. */
export function useFeaturedRoom(tournament: TournamentView | null): string | null {
  const [room, setRoom] = useState<string | null>(null);
  const [showsStandings, setShowsStandings] = useState(false);
  const shown = useRef(new Set<string | null>());
  const store = roomSubscription.storeFor(room);
  const isRoomDone = useIsDone(store) && room !== null;
  const next = tournament?.featured.find(
    (match) => match.section !== "friendly" && !shown.current.has(match.room),
  )?.room;
  useEffect(() => {
    if (isRoomDone) {
      setRoom(null);
      setShowsStandings(true);
    } else if (!room && !showsStandings && next) {
      shown.current.add(next);
      setRoom(next);
    }
  }, [isRoomDone, room, showsStandings, next]);
  useTimeout(showsStandings ? STANDINGS_MS : null, () => setShowsStandings(false));
  return room;
}
