import { session } from "../net/session";
import { useJson } from "../net/useJson";
import type { Profile, Rating } from "../protocol";
import { visit } from "./visit";

let hasSeenRatedRoom = false;
visit.table.subscribe((table) => {
  hasSeenRatedRoom ||= table?.mirror.peek().room.rated ?? false;
});

/** Those in `welcome` will do until a rated match may have changed them. */
export function useMyRatings(): Record<string, Rating | undefined> {
  const welcome = session.welcome.value;
  const path = welcome && hasSeenRatedRoom ? `/api/players/${welcome.player.id}` : null;
  const { data, trouble } = useJson<Profile>(path);
  if (!path || trouble) return welcome?.ratings ?? {};
  return Object.fromEntries(
    Object.entries(data?.games ?? {}).map(([game, { rating }]) => [game, rating]),
  );
}
