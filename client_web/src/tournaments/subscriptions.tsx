/** The tournaments that this tab follows: the one on screen, and any that may call its player. */

import { effect, signal } from "@preact/signals";
import { tournamentReminders } from "../components/Reminders";
import { openSecondSession, session } from "../net/session";
import { followMatchCalls, returnAfterMatches, stayAwakeForCalls } from "./matchCalls";
import { NO_ROWS, TournamentSubscription } from "./model/subscription";
import { TournamentReminder } from "./Reminder";
import { dueTournaments, forgetTournament, savedTournament, saveTournament } from "./saved";

interface ActiveSubscription {
  subscription: TournamentSubscription;
  screens: number;
  end: () => void;
}

const active = signal<readonly ActiveSubscription[]>([]);

tournamentReminders.value = () =>
  active.value.map(({ subscription }) => (
    <TournamentReminder key={subscription.id} subscription={subscription} />
  ));

export function resumeSubscriptions(): void {
  for (const id of dueTournaments()) subscribe(id);
}

/** Follows a tournament for a screen. Also returns a function that releases the subscription. */
export function retainSubscription(id: string): [TournamentSubscription, () => void] {
  endIdle(id);
  const entry = subscribe(id);
  entry.screens++;
  const release = () => {
    entry.screens--;
    // Waits, because the next screen may show the same tournament.
    setTimeout(endIdle);
  };
  return [entry.subscription, release];
}

function subscribe(id: string): ActiveSubscription {
  const all = active.peek();
  const known = all.find(({ subscription }) => subscription.id === id);
  if (known) return known;
  // A socket follows one tournament. A second gets its own socket, so the first stays followed.
  const isTaken = all.some(({ subscription }) => subscription.session === session);
  const [own, close] = isTaken ? openSecondSession() : [session, () => {}];
  const subscription = new TournamentSubscription(id, own);
  const cleanups = [
    followMatchCalls(subscription),
    returnAfterMatches(subscription),
    stayAwakeForCalls(subscription),
    effect(() => saveRoles(subscription)),
    () => subscription.stop(),
    close,
  ];
  const end = () => {
    for (const cleanup of cleanups) cleanup();
  };
  const entry = { subscription, screens: 0, end };
  active.value = [...all, entry];
  return entry;
}

function saveRoles(subscription: TournamentSubscription): void {
  const { id } = subscription;
  const [tournament, you] = [subscription.tournament.value, subscription.you.value];
  if (subscription.isGone.value) forgetTournament(id);
  else if (tournament?.closed && savedTournament(id)) saveTournament({ id, isDue: false });
  else if (tournament && you && (you.host || you.entrant || savedTournament(id))) {
    const [isEntrant, isFinished] = [you.entrant !== null, tournament.phase === "finished"];
    // An entrant stays due, since a correction can bring back even a final.
    const isDue = isEntrant || (you.host && !isFinished);
    const finishedAt = isFinished
      ? (savedTournament(id)?.finishedAt ?? Date.now() / 1000)
      : undefined;
    const roles = { isHost: you.host, isEntrant, finishedAt, isDue };
    const startsAt = (tournament.phase === "signup" && tournament.terms.starts_at) || undefined;
    saveTournament({ id, name: tournament.terms.name, startsAt, ...roles });
  }
  setTimeout(endIdle);
}

function endIdle(exceptId?: string): void {
  for (const entry of active.peek()) {
    const { subscription, screens, end } = entry;
    if (screens > 0 || subscription.id === exceptId) continue;
    if (dueTournaments().includes(subscription.id)) subscription.showPage(NO_ROWS);
    else {
      active.value = active.peek().filter((other) => other !== entry);
      end();
    }
  }
}
