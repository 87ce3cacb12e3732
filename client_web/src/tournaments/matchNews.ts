/** Follows the tournament of the match on screen, for its arena's clock and its rulings. */

import { effect } from "@preact/signals";
import { text } from "../i18n/result";
import { sentenceOf } from "../i18n/tournamentLog";
import type { LogRow } from "../protocol";
import { matchNews, type ShownMatch } from "../state/tournamentMatch";
import { arenaSecondsLeft } from "./model/formats";
import { rowsOf } from "./model/pageDiff";
import { retainSubscription } from "./subscriptions";

/** Returns a function that stops following. */
export function followMatchNews({ tournament: id, room, isOver }: ShownMatch): () => void {
  const [subscription, release] = retainSubscription(id);
  const view = `room:${room}`;
  const stop = effect(() => {
    const [tournament, page] = [subscription.tournament.value, subscription.page.value];
    // Only a match that has ended, or outlasted its arena, can have a ruling.
    if (isOver || tournament?.awaits_results || tournament?.phase === "finished") {
      subscription.showPage(view);
    }
    const [line] = page?.view === view ? rowsOf(page, "log") : [];
    const isTimed = tournament && arenaSecondsLeft(tournament, 0) !== null;
    matchNews.value = {
      room,
      ruling: line ? sentenceOf(line) : null,
      title: line ? titleOf(line) : null,
      arenaSecondsLeft: isTimed
        ? () => arenaSecondsLeft(tournament, subscription.now()) ?? 0
        : null,
    };
  });
  return () => {
    stop();
    release();
  };
}

function titleOf({ kind }: LogRow): string {
  if (kind === "forfeit" || kind === "correct") return text.overruled;
  const hasLeft = ["withdraw", "disqualify", "dropped_out", "operator_withdrew"].includes(kind);
  return hasLeft ? text.walkover : text.doesNotCount;
}
