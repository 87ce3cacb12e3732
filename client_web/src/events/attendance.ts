/** Which events this tab follows: the one on screen, and any in which its player may be called. */

import { computed, effect, signal } from "@preact/signals";
import { Session, session } from "../net/session";
import { answerCalls } from "./call";
import { forget, memories, memoryOf, remember } from "./memory";
import { Following, NO_ROWS } from "./model/following";
import { showReminders } from "./Reminder";

const MOST_ATTENDED = 3;

interface Attendance {
  following: Following;
  screens: number;
  end: () => void;
}

const attended = signal<readonly Attendance[]>([]);
const followings = computed(() => attended.value.map(({ following }) => following));

export function attendAgain(): void {
  const due = memories().filter(({ isDue }) => isDue);
  for (const { id } of due.slice(0, MOST_ATTENDED)) attend(id);
}

/** For a screen that shows the event. Gives the way to let go of it too. */
export function hold(id: string): [Following, () => void] {
  endIdle(id);
  const attendance = attend(id);
  attendance.screens++;
  const release = () => {
    attendance.screens--;
    // The next screen may be of the same event.
    setTimeout(endIdle);
  };
  return [attendance.following, release];
}

function attend(id: string): Attendance {
  const all = attended.peek();
  const known = all.find(({ following }) => following.id === id);
  if (known) return known;
  // A socket follows one event, and a look at a second must not cost a player their place.
  const isTaken = all.some(({ following }) => following.session === session);
  const following = new Following(id, isTaken ? new Session() : session);
  const endings = [
    answerCalls(following),
    effect(() => note(following)),
    () => following.stop(),
    ...(isTaken ? [connectBeside(following.session)] : []),
  ];
  const end = () => {
    for (const ending of endings) ending();
  };
  const attendance = { following, screens: 0, end };
  attended.value = [...all, attendance];
  showReminders(followings);
  return attendance;
}

/** As the same guest as the tab's own socket, whoever that becomes. */
function connectBeside({ line }: Session): () => void {
  const guest = computed(() => session.welcome.value?.player.id);
  const stopWatching = guest.subscribe((id) => id && line.connect());
  return () => {
    stopWatching();
    line.stop();
  };
}

function note(following: Following): void {
  const { id } = following;
  const [event, you] = [following.event.value, following.you.value];
  if (following.isGone.value) forget(id);
  else if (event?.closed && memoryOf(id)) remember({ id, isDue: false });
  else if (event && you && (you.host || you.entrant || memoryOf(id))) {
    // Someone who is knocked out stays due, since a correction can bring them back.
    const isDue = event.phase !== "finished" && you.entrant?.status === "playing";
    const roles = { isHost: you.host, isEntrant: you.entrant !== null, isDue };
    remember({ id, name: event.terms.name, ...roles });
  }
  setTimeout(endIdle);
}

function endIdle(spared?: string): void {
  for (const attendance of attended.peek()) {
    const { following, screens, end } = attendance;
    if (screens > 0 || following.id === spared) continue;
    if (memoryOf(following.id)?.isDue) following.look(NO_ROWS);
    else {
      attended.value = attended.peek().filter((other) => other !== attendance);
      end();
    }
  }
}
