import { text } from "../../i18n/entrant";
import { clockTime } from "../../i18n/units";
import type { MatchRow, TournamentView, You } from "../../protocol";
import { statusInHeats } from "../heats/status";
import { joinsLate } from "./formats";
import { matchTitle, sideName } from "./labels";
import { hasWinner } from "./places";

export const CHECK_IN_S = 30 * 60;

/** What comes next for an entrant, and when. */
export interface EntrantStatus {
  title: string;
  detail?: string;
  /** A time to count down to, and its label. */
  until?: readonly [label: string, at: number];
  /** What the player must do. */
  task?: "check_in" | "go";
  isOver?: boolean;
}

/** `endedRooms` have a result, which the tournament gets only once their spectators have seen it. */
export function entrantStatusOf(
  tournament: TournamentView,
  you: You,
  endedRooms: readonly string[] = [],
): EntrantStatus | null {
  const { entrant, standing, match } = you;
  if (entrant?.status !== "playing") return afterLeaving(tournament, you);
  if (tournament.phase === "signup") return beforeStart(tournament, entrant.checked_in, you.now);
  if (entrant.seed === null) return leftOut(tournament);
  if (tournament.phase === "finished") return afterEnd(tournament, standing?.rank);
  if (tournament.awaits_results) return { title: text.timeIsUp, detail: text.lastResults };
  if (match?.state === "live" && endedRooms.includes(match.room ?? ""))
    return { title: text.played, detail: text.playedIs };
  if (tournament.format.kind === "heats") return statusInHeats(tournament, you);
  if (match && match.state !== "pending") {
    const status = duringMatch(tournament, match, entrant.entrant);
    const isBreakDue = tournament.format.kind === "arena" && !entrant.checked_in;
    return isBreakDue ? { ...status, detail: text.breakAfter } : status;
  }
  if (!match && standing?.status === "out") {
    return {
      title: text.knockedOut,
      detail: withPlace(tournament, standing.rank, text.stayToWatch),
      isOver: true,
    };
  }
  if (tournament.paused && !match) return { title: text.paused, detail: text.keepOpen };
  if (tournament.format.kind === "arena") {
    const hasMissed = you.status_change?.reason === "missed_match";
    return entrant.checked_in
      ? { title: text.pairing, detail: (standing?.streak ?? 0) > 1 ? text.onStreak : text.keepOpen }
      : {
          title: hasMissed ? text.reasons.missed_match : text.onBreak,
          detail: text.breakIs,
          task: "check_in",
        };
  }
  return betweenMatches(tournament, you, entrant.entrant);
}

/** Null for a guest who has never been an entrant. */
function afterLeaving(tournament: TournamentView, you: You): EntrantStatus | null {
  const { entrant, standing, status_change: change } = you;
  // A node of release 1 gives no reason.
  const reason =
    change?.reason ??
    (entrant && (entrant.status === "disqualified" ? "disqualified" : "dropped_out"));
  if (!reason) return null;
  const title = reason === "withdrawn" && !entrant ? text.removed : text.reasons[reason];
  const wayBack = reason === "link_used" || reason === "link_replaced" ? text.waysBack[reason] : "";
  const advice = tournament.phase === "finished" ? "" : wayBack;
  return { title, detail: withPlace(tournament, (change ?? standing)?.rank, advice), isOver: true };
}

function withPlace({ phase }: TournamentView, rank: number | null | undefined, words: string) {
  return [rank && text.place(rank, phase === "finished"), words].filter(Boolean).join(" ");
}

function afterEnd({ leaders }: TournamentView, rank: number | null | undefined): EntrantStatus {
  if (!hasWinner(leaders)) return { title: text.over, detail: text.noWinner, isOver: true };
  const first = leaders[1]?.rank === 1 ? text.sharedWin : text.youWon;
  return { title: rank === 1 ? first : rank ? text.finished(rank) : text.over, isOver: true };
}

function beforeStart(
  { terms, check_in_open }: TournamentView,
  isCheckedIn: boolean,
  now: number,
): EntrantStatus {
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

function leftOut({ phase, takes_late, format }: TournamentView): EntrantStatus {
  if (phase === "running" && takes_late && joinsLate(format)) {
    return { title: text.leftOut, detail: text.joinLate, task: "check_in" };
  }
  return { title: text.leftOut, detail: takes_late ? text.askHost : undefined, isOver: true };
}

function rivalIn(match: MatchRow, me: number): string {
  const own = match.sides.findIndex((side) => typeof side === "object" && side.entrant === me);
  return sideName(match, 1 - own);
}

function duringMatch(tournament: TournamentView, match: MatchRow, me: number): EntrantStatus {
  const [rival, detail] = [rivalIn(match, me), matchTitle(match, tournament)];
  if (match.state === "live") return { title: text.playing(rival), detail, task: "go" };
  if (match.state === "referred") return { title: text.next(rival), detail: text.referred };
  if (tournament.paused) return { title: text.next(rival), detail: text.paused };
  if (match.absent.length === 0 || match.deadline === null) {
    return { title: text.next(rival), detail: `${detail} · ${text.inAMoment}` };
  }
  return { title: text.waitingFor(rival), detail, until: [text.forfeitIn, match.deadline] };
}

function betweenMatches(tournament: TournamentView, you: You, me: number): EntrantStatus {
  const { match, last, expected_by, standing } = you;
  const until = expected_by ? ([text.atTheLatest, expected_by] as const) : undefined;
  const hasBye = last?.automatic && last.winner !== null;
  if (match) {
    const title = match.sides.includes("nobody") ? text.bye : text.next(rivalIn(match, me));
    const detail = matchTitle(match, tournament);
    return { title, detail: hasBye ? `${text.wentThrough} ${detail}` : detail, until };
  }
  const { kind } = tournament.format;
  const rounds = tournament.views.length;
  if (kind === "swiss" && rounds < (tournament.rounds ?? Infinity)) {
    const title = hasBye && last.round === rounds ? text.bye : text.nextRound(rounds + 1);
    return { title, detail: text.pairedAfter, until };
  }
  const detail = kind === "groups" && standing?.group ? text.groupDecides : text.othersFinish;
  return { title: hasBye && kind === "swiss" ? text.bye : text.allPlayed, detail, until };
}
