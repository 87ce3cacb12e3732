import { text } from "../../i18n/heats";
import { text as tournamentText } from "../../i18n/tournament";
import type { MatchRow, TournamentView } from "../../protocol";

/** A heat's round, and its room if the field may be split. */
export function heatName(match: MatchRow, { format, entrants, rounds }: TournamentView): string {
  if (match.heat?.final) return tournamentText.final;
  const round = tournamentText.roundOf(match.round, rounds ?? match.round);
  if (match.section === "friendly") return `${round} · ${text.friendly}`;
  const isSplit = format.kind === "heats" && entrants > (format.seats ?? Infinity);
  return isSplit ? `${round} · ${text.room(match.position)}` : round;
}

/** What its racers race for, unless that is points. */
export function stakesOf({ section, heat }: MatchRow): string | null {
  if (section === "friendly") return text.doesNotCount;
  return heat?.advance ? text.goOn(heat.advance) : null;
}

export function heatTitle(match: MatchRow, tournament: TournamentView): string {
  return [heatName(match, tournament), stakesOf(match)].filter(Boolean).join(" · ");
}

/** The live heat that an audience is shown. */
export function featuredHeat({ featured }: TournamentView): MatchRow | undefined {
  return featured.find(({ section }) => section === "heat");
}
