/** Takes a player to each of their matches, and back to the standings afterwards. */

import { computed, effect, untracked } from "@preact/signals";
import { router } from "../browser/router";
import { keepScreenOn } from "../browser/wakeLock";
import type { You } from "../protocol";
import { roomSubscription } from "../state/roomSubscription";
import { isIn, seats } from "../state/seats";
import { entrantStatusOf } from "./model/entrantStatus";
import type { TournamentSubscription } from "./model/subscription";

const RESULT_MS = 6000;
const SOON_S = 30 * 60;

export function liveRoomOf(you: You | null): string | null {
  return you?.match?.state === "live" ? you.match.room : null;
}

/** Navigates to each match that the player is called to. Returns a function that stops this. */
export function followMatchCalls(subscription: TournamentSubscription): () => void {
  return effect(() => {
    const room = liveRoomOf(subscription.you.value);
    if (room) untracked(() => seats.answerCall(room));
  });
}

/** Leads from a match that is over to its tournament. Returns a function that stops this. */
export function returnAfterMatches(subscription: TournamentSubscription): () => void {
  const called = new Set<string>();
  /** Rooms that the tournament is done with. The page may still be playing there, or on its way. */
  const past = new Set<string>();
  let previous: string | null = null;
  return effect(() => {
    const room = liveRoomOf(subscription.you.value);
    const { page, parts } = router.route.value;
    const shown = (page === "room" && !roomSubscription.isRacing.value && parts[0]) || "";
    const isGone = roomSubscription.joinError.value === "no_such_room";
    untracked(() => {
      // One who has left its result already, and goes back to it, may stay.
      const hasLeft = previous !== shown && seats.ended.value.includes(previous ?? "");
      if (previous && previous !== room && !hasLeft) past.add(previous);
      previous = room;
      if (room) called.add(room);
      // A match that is called off before it starts has no result. The tournament says why.
      if (isGone && called.has(shown)) router.go(`/event/${subscription.id}`, "replaceState");
      else if (past.delete(shown)) leaveSoon(shown, subscription.id);
    });
  });
}

/** Keeps the screen on while a call may come soon. Returns a function that stops this. */
export function stayAwakeForCalls(subscription: TournamentSubscription): () => void {
  const isWaiting = computed(() => {
    const [tournament, you] = [subscription.tournament.value, subscription.you.value];
    const status = tournament && you && entrantStatusOf(tournament, you);
    if (!status || status.isOver) return false;
    return tournament.phase !== "signup" || (tournament.terms.starts_at ?? 0) <= you.now + SOON_S;
  });
  return effect(() => (isWaiting.value ? keepScreenOn() : undefined));
}

function leaveSoon(room: string, tournament: string): void {
  // A player who opens the proof of fairness needs time to read it.
  const stay = ({ target }: Event) => {
    if (target instanceof Element && target.closest("details")) clearTimeout(timer);
  };
  const timer = setTimeout(() => {
    if (isIn(room)) router.go(`/event/${tournament}`, "replaceState");
  }, RESULT_MS);
  addEventListener("click", stay);
  setTimeout(() => removeEventListener("click", stay), RESULT_MS);
}
