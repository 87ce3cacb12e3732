import type { EventView, MatchRow, You } from "../../protocol";
import { text } from "../../text/entrant";
import { clockTime, matchTitle, sideName } from "./naming";

const CHECK_IN_S = 30 * 60;

/** What comes next for an entrant, and when. */
export interface Outlook {
  title: string;
  detail?: string;
  /** A moment to count down to, and what it is. */
  until?: readonly [label: string, at: number];
  /** What the player must do. */
  task?: "check_in" | "go";
  isOver?: boolean;
}

export function outlookOf(event: EventView, you: You): Outlook | null {
  const { entrant, standing, match } = you;
  if (!entrant) return null;
  if (event.phase === "signup") return beforeStart(event, entrant.checked_in, you.now);
  if (entrant.status !== "playing") return { title: text[entrant.status], isOver: true };
  if (entrant.seed === null) return leftOut(event);
  const rank = standing?.rank;
  if (event.phase === "finished") {
    return {
      title: rank === 1 ? text.youWon : rank ? text.finished(rank) : text.over,
      isOver: true,
    };
  }
  if (match && match.state !== "pending") return atMatch(event, match, entrant.entrant);
  if (!match && standing?.status === "out") {
    return { title: text.knockedOut, detail: text.stayToWatch, isOver: true };
  }
  if (event.paused && !match) return { title: text.paused, detail: text.keepOpen };
  if (event.format.kind === "arena") {
    return entrant.checked_in
      ? { title: text.pairing, detail: (standing?.streak ?? 0) > 1 ? text.onStreak : text.keepOpen }
      : { title: text.onBreak, detail: text.breakIs, task: "check_in" };
  }
  return betweenMatches(event, you, entrant.entrant);
}

function beforeStart(
  { terms, check_in_open }: EventView,
  isCheckedIn: boolean,
  now: number,
): Outlook {
  const start = (terms.starts_at ?? 0) > now ? terms.starts_at : null;
  const until = start ? ([text.startsIn, start] as const) : undefined;
  const hasTask = (terms.check_in || terms.format.kind === "arena") && !isCheckedIn;
  if (hasTask && check_in_open) {
    return { title: text.checkInNow, detail: text.orLeftOut, until, task: "check_in" };
  }
  if (hasTask && start) {
    return { title: text.entered, detail: text.checkInAt(clockTime(start - CHECK_IN_S)), until };
  }
  return { title: text.entered, detail: start ? text.beHere : text.hostStarts, until };
}

function leftOut({ phase, takes_late, format }: EventView): Outlook {
  if (phase === "running" && takes_late && (format.kind === "swiss" || format.kind === "arena")) {
    return { title: text.leftOut, detail: text.joinLate, task: "check_in" };
  }
  return { title: text.leftOut, detail: takes_late ? text.askHost : undefined, isOver: true };
}

function rivalIn(match: MatchRow, me: number): string {
  const own = match.sides.findIndex((side) => typeof side === "object" && side.entrant === me);
  return sideName(match, 1 - own);
}

function atMatch(event: EventView, match: MatchRow, me: number): Outlook {
  const [rival, detail] = [rivalIn(match, me), matchTitle(match, event)];
  if (match.state === "live") return { title: text.playing(rival), detail, task: "go" };
  if (match.state === "referred") return { title: text.next(rival), detail: text.referred };
  if (event.paused) return { title: text.next(rival), detail: text.paused };
  if (match.absent.length === 0 || match.deadline === null) {
    return { title: text.next(rival), detail: `${detail} · ${text.inAMoment}` };
  }
  return { title: text.waitingFor(rival), detail, until: [text.forfeitIn, match.deadline] };
}

function betweenMatches(event: EventView, you: You, me: number): Outlook {
  const { match, last, expected_by, standing } = you;
  const until = expected_by ? ([text.atTheLatest, expected_by] as const) : undefined;
  const hasBye = last?.automatic && last.winner !== null;
  if (match) {
    const title = match.sides.includes("nobody") ? text.bye : text.next(rivalIn(match, me));
    const detail = matchTitle(match, event);
    return { title, detail: hasBye ? `${text.wentThrough} ${detail}` : detail, until };
  }
  const { kind } = event.format;
  const rounds = event.views.length;
  if (kind === "swiss" && rounds < (event.rounds ?? Infinity)) {
    const title = hasBye && last.round === rounds ? text.bye : text.nextRound(rounds + 1);
    return { title, detail: text.pairedAfter, until };
  }
  const detail = kind === "groups" && standing?.group ? text.groupDecides : text.othersFinish;
  return { title: hasBye && kind === "swiss" ? text.bye : text.allPlayed, detail, until };
}
