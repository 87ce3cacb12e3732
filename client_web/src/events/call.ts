/** Takes a player to each of their matches, and back to the standings afterwards. */

import { effect, untracked } from "@preact/signals";
import { store, stored } from "../browser/preferences";
import { router } from "../browser/router";
import { alarm } from "../browser/useTitle";
import type { You } from "../protocol";
import { callToAttention } from "../sound";
import { text } from "../text/entrant";
import type { Following } from "./model/following";

const HIDDEN_TAB_WAITS_MS = 800;
const ALARM_MS = 3000;
const RESULT_MS = 6000;

/** Names the room in which one of this browser's tabs sits, so that no other takes its seat. */
const CLAIM = "event-seat";
/** Longer than the server takes to repeat `you`, which renews it. */
const CLAIM_MS = 25_000;

let ownClaim: string | null = null;

addEventListener("pagehide", dropClaim);
router.arrivals.subscribe(dropClaim);

export function liveRoomOf(you: You | null): string | null {
  return you?.match?.state === "live" ? you.match.room : null;
}

export function isIn(room: string): boolean {
  const { page, parts } = router.route.value;
  return page === "room" && parts[0] === room;
}

/** A screen that others look at, which stays as it is. */
export function isOnShow(): boolean {
  const { page, parts } = router.route.value;
  return page === "stream" || (page === "event" && parts[1] === "projector");
}

/** Gives the way to stop. */
export function answerCalls(following: Following): () => void {
  let answered: string | null = null;
  let previous: string | null = null;
  let isStopped = false;
  const answer = (room: string) => {
    if (isStopped || liveRoomOf(following.you.peek()) !== room) return;
    // Whoever has walked out of a match is not pulled back in.
    if (!isIn(room) && answered !== room && !isOnShow() && !isClaimed(room)) {
      router.go(`/room/${room}`, answered && isIn(answered) ? "replaceState" : "pushState");
      raiseAlarm();
    }
    if (!isIn(room)) return;
    answered = room;
    ownClaim = `${room} ${Date.now()}`;
    store(CLAIM, ownClaim);
  };
  const stop = effect(() => {
    const room = liveRoomOf(following.you.value);
    const isThere = room !== null && isIn(room);
    untracked(() => {
      if (previous && previous !== room) leaveSoon(previous, following.id);
      previous = room;
      if (room)
        setTimeout(() => answer(room), document.hidden && !isThere ? HIDDEN_TAB_WAITS_MS : 0);
    });
  });
  return () => {
    isStopped = true;
    stop();
  };
}

function isClaimed(room: string): boolean {
  const [claimed, at] = stored(CLAIM)?.split(" ") ?? [];
  return claimed === room && Date.now() - Number(at) < CLAIM_MS;
}

function dropClaim(): void {
  if (ownClaim && stored(CLAIM) === ownClaim) store(CLAIM, null);
  ownClaim = null;
}

/** The title keeps calling until the player has looked. */
function raiseAlarm(): void {
  callToAttention();
  alarm.value = text.called;
  const calm = () => {
    if (document.hidden) document.addEventListener("visibilitychange", calm, { once: true });
    else alarm.value = null;
  };
  setTimeout(calm, ALARM_MS);
}

function leaveSoon(room: string, event: string): void {
  if (!isIn(room)) return;
  // Someone who unfolds the proof of fairness wants time to read it.
  const stay = ({ target }: Event) => {
    if (target instanceof Element && target.closest("details")) clearTimeout(timer);
  };
  const timer = setTimeout(() => {
    if (isIn(room)) router.go(`/event/${event}`, "replaceState");
  }, RESULT_MS);
  addEventListener("click", stay);
  setTimeout(() => removeEventListener("click", stay), RESULT_MS);
}
