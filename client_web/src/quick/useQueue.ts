import { useEffect, useRef, useState } from "preact/hooks";
import { router } from "../browser/router";
import { useMessages } from "../net/useMessages";
import { callToAttention } from "../sound";
import { useEntry } from "../state/useEntry";
import { visit } from "../state/visit";

/** A queue speaks twice a second, so this much silence means that it has lost the player. */
const SILENCE_MS = 2000;

/** Waits in a game's queue, and goes on to the match. Returns how many are waiting. */
export function useQueue(game: string, preset: string | undefined): number | null {
  const [waiting, setWaiting] = useState<number | null>(null);
  const hasHeard = useRef(false);
  useEntry(preset ? { type: "seek", game, preset } : null);
  useSeekingAgain(game);
  useMessages((message) => {
    if (message.type === "seeking") {
      hasHeard.current = true;
      setWaiting(message.waiting);
    } else if (message.type === "matched" && !visit.isOpening.peek()) {
      callToAttention();
      visit.enter({ type: "join", room: message.room }, "replaceState");
    }
  });
  useEffect(() => {
    const timer = setInterval(() => {
      if (!hasHeard.current && !visit.shutOut.peek() && !visit.isOpening.peek()) visit.again();
      hasHeard.current = false;
    }, SILENCE_MS);
    return () => clearInterval(timer);
  }, []);
  return waiting;
}

/** A pairing that falls through is not the player's concern. */
export function useSeekingAgain(game: string | null): void {
  useMessages((message) => {
    if (!game) return false;
    if (message.type !== "error" || !["no_show", "no_such_room"].includes(message.code))
      return false;
    router.go(`/seek/${game}`, "replaceState");
    return true;
  });
}
