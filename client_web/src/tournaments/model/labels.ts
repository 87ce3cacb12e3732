import { titleOf } from "../../games";
import { text as heatsText } from "../../i18n/heats";
import { nameOf } from "../../i18n/settings";
import { text } from "../../i18n/tournament";
import type { MatchRow, Terms, TournamentView } from "../../protocol";
import { heatName } from "../heats/labels";
import { hasBracket } from "./formats";

/** Who plays on that side, or where they will come from. */
export function sideName({ sides, feeds }: MatchRow, index: number): string {
  const [side, feed] = [sides[index], feeds[index]];
  if (typeof side === "object") return side.name;
  if (side === "nobody") return text.bye;
  if (!feed) return text.undecided;
  return feed.kind === "place"
    ? text.placeIn(text.group(feed.group), feed.place)
    : text.from[feed.kind](feed.fixture);
}

export function versusText(match: MatchRow): string {
  if (match.heat) return heatsText.racers(match.heat.racers);
  return text.versus(sideName(match, 0), sideName(match, 1));
}

export function roundName(match: MatchRow, tournament: TournamentView): string {
  if (match.heat) return heatName(match, tournament);
  const [{ section, round }, { format, rounds }] = [match, tournament];
  const isDouble = format.kind === "double";
  if (section === "third") return text.third;
  if (section === "final") return round > 1 ? text.decider : text.final;
  if (section === "losers") return text.losersRound(round);
  if (section === "arena") return text.formats.arena;
  if (section !== "winners") return rounds ? text.roundOf(round, rounds) : text.round(round);
  if (isDouble) return text.winnersRound(round);
  return format.kind === "groups" ? text.playoffRound(round) : text.round(round);
}

export function matchTitle(match: MatchRow, tournament: TournamentView): string {
  const group = tournament.format.kind === "groups" && match.group ? text.group(match.group) : null;
  const length = match.first_to > 1 ? text.firstTo(match.first_to) : null;
  return [group, roundName(match, tournament), length].filter(Boolean).join(" · ");
}

export function summaryOf({ rules, format, first_to, last_first_to }: Terms): string {
  const last = hasBracket(format) && last_first_to !== first_to && last_first_to;
  const lengths = [first_to > 1 && text.firstTo(first_to), last && text.lastFirstTo(last)];
  const powers = rules.powers && !rules.battle && nameOf("powers");
  const parts = [titleOf(rules), powers, text.formats[format.kind], ...lengths];
  return parts.filter(Boolean).join(" · ");
}

/** Halves and quarters as a chess table writes them. */
export function pointsText(points: number): string {
  const fraction = { 0.25: "¼", 0.5: "½", 0.75: "¾" }[points % 1];
  return fraction ? `${Math.floor(points) || ""}${fraction}` : `${points}`;
}

/** In Latin letters, roughly. An East Asian character is as wide as two. */
export function widthOf(name: string): number {
  return [...name].reduce((sum, sign) => sum + (sign >= "\u2e80" ? 2 : 1), 0);
}
