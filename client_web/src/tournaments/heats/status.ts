import { text as entrantText } from "../../i18n/entrant";
import { text } from "../../i18n/heats";
import type { TournamentView, You } from "../../protocol";
import type { EntrantStatus } from "../model/entrantStatus";
import { isKnockoutOfHeats } from "../model/formats";
import { heatTitle } from "./labels";

/** For an entrant of running heats who has not left. */
export function statusInHeats(tournament: TournamentView, you: You): EntrantStatus {
  const { match } = you;
  if (match?.state === "live") {
    return { title: text.raceOn, detail: heatTitle(match, tournament), task: "go" };
  }
  const status = match
    ? { title: text.getReady, detail: match.state === "referred" ? entrantText.referred : "" }
    : withoutHeat(tournament, you);
  return tournament.paused ? { ...status, detail: entrantText.paused } : status;
}

function withoutHeat(tournament: TournamentView, { entrant, standing, last }: You): EntrantStatus {
  const placings = standing?.placings ?? [];
  const latest = placings[placings.length - 1];
  const isKnockout = isKnockoutOfHeats(tournament);
  if (standing?.status === "out") {
    const detail = entrant?.checked_in ? text.playingAlong : entrantText.stayToWatch;
    return { title: entrantText.knockedOut, detail };
  }
  if (last && last.round > placings.length) return { title: text.othersRace };
  if (latest && placings.length === tournament.views.length) {
    const detail = isKnockout ? text.through : text.gained(latest.points);
    return { title: text.placed(latest.place, placings.length), detail };
  }
  const roundsLeft = (tournament.rounds ?? 0) - tournament.views.length;
  if (tournament.views.length === 0) return { title: text.getReady, detail: entrantText.keepOpen };
  if (roundsLeft === 0) return { title: text.lastRoundOn };
  if (isKnockout && roundsLeft === 1) return { title: text.noFinal, detail: text.playingAlong };
  return { title: text.joinNext, detail: entrantText.keepOpen };
}
