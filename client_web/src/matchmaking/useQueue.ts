import { useEffect, useRef, useState } from "preact/hooks";
import { router } from "../browser/router";
import { type Queue, seekPath } from "../games/queues";
import { useMessages } from "../net/session";
import { playMatchReady } from "../sound";
import { useRoomSubscription } from "../state/hooks";
import { roomSubscription } from "../state/roomSubscription";
import { seats } from "../state/seats";

/**
 * A queue sends two messages a second, so this much silence means that it has dropped the player.
 */
const SILENCE_MS = 2000;

/** Waits in a queue, and goes on to the match. Returns how many are waiting. */
export function useQueue(queue: Queue, preset: string | undefined): number | null {
  const [waiting, setWaiting] = useState<number | null>(null);
  const hadMessage = useRef(false);
  useRoomSubscription(preset ? { type: "seek", game: queue.game, preset } : null);
  useSeekingAgain(queue);
  useReturnToRatedMatch();
  useMessages((message) => {
    if (message.type === "seeking") {
      hadMessage.current = true;
      setWaiting(message.waiting);
    } else if (message.type === "matched" && !roomSubscription.isOpening.peek()) {
      playMatchReady();
      roomSubscription.enter({ type: "join", room: message.room }, "replaceState");
    }
  });
  useEffect(() => {
    const timer = setInterval(() => {
      if (
        !hadMessage.current &&
        !roomSubscription.joinError.peek() &&
        !roomSubscription.isOpening.peek()
      )
        roomSubscription.resend();
      hadMessage.current = false;
    }, SILENCE_MS);
    return () => clearInterval(timer);
  }, []);
  return waiting;
}

/** A guest plays one rated match at a time, so seeking another leads back to it. */
function useReturnToRatedMatch(): void {
  const wasRefused = useRef(false);
  useMessages((message) => {
    if (message.type === "error" && message.code === "already_playing") {
      wasRefused.current = true;
      seats.refresh();
    } else if (message.type === "seats" && wasRefused.current) {
      wasRefused.current = false;
      const rated = message.seats.find(({ rated }) => rated);
      if (rated) router.go(`/room/${rated.room}`, "replaceState");
    }
  });
}

/** Returns the player to the queue, with no error, when a pairing fails. */
export function useSeekingAgain(queue: Queue | null): void {
  useMessages((message) => {
    if (!queue) return false;
    if (message.type !== "error" || !["no_show", "no_such_room"].includes(message.code))
      return false;
    router.go(seekPath(queue), "replaceState");
    return true;
  });
}
