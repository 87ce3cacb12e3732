/** The tournament code that the first page needs. The rest is loaded on demand. */

import { effect } from "@preact/signals";
import { router } from "../browser/router";
import { readStorage, writeStorage } from "../browser/storage";
import { withStyles } from "../components/loading";
import { session } from "../net/session";
import { shownMatch } from "../state/tournamentMatch";
import {
  dueTournaments,
  forgetRoles,
  saveClubInvite,
  savedTournament,
  saveTournament,
} from "./saved";

const ROLES_OF = "events-of";

export function startTournaments(): void {
  effect(followShownMatch);
  session.listen((message) => {
    if (message.type === "welcome") {
      const { id } = message.player;
      if ((readStorage(ROLES_OF) ?? id) !== id) forgetRoles();
      writeStorage(ROLES_OF, id);
    } else if (message.type === "seats") {
      for (const id of message.events) {
        const saved = savedTournament(id);
        const isDoneHosting = saved?.isHost && !saved.isEntrant && saved.finishedAt;
        if (!isDoneHosting) saveTournament({ id, isDue: true });
      }
      followDue();
    } else if (message.type === "event_found") {
      saveTournament({ id: message.event, invite: message.invite });
      const { page } = router.route.peek();
      if (["join", "host", "club"].includes(page))
        router.go(`/event/${message.event}`, "replaceState");
    } else if (message.type === "club_found") {
      saveClubInvite(message.club, message.invite);
      if (["join", "clubs"].includes(router.route.peek().page))
        router.go(`/club/${message.club}`, "replaceState");
    }
  });
  // What this browser has saved needs no wait for the server's list, which release 1 lacks.
  followDue();
}

function followDue(): void {
  if (dueTournaments().length === 0) return;
  withStyles(import("./subscriptions")).then(
    ({ resumeSubscriptions }) => resumeSubscriptions(),
    console.warn,
  );
}

function followShownMatch(): (() => void) | undefined {
  const match = shownMatch.value;
  if (!match) return;
  let stop: (() => void) | undefined;
  import("./matchNews").then(({ followMatchNews }) => {
    if (shownMatch.peek() === match) stop = followMatchNews(match);
  }, console.warn);
  return () => stop?.();
}
