/** A tournament's tabs, and the protocol's views that each one holds. */

import { text } from "../../i18n/tournament";
import type { TournamentView } from "../../protocol";

export interface Tab {
  name: keyof typeof text.tabs;
  views: string[];
  /** The view that the tab opens. */
  first: string;
}

export const ROWS_A_PAGE = 100;

const kindOf = (view: string) => view.split(":")[0];
const roundOf = (view: string) => Number(view.split(":")[1] ?? Infinity);

export function tabsOf(tournament: TournamentView): Tab[] {
  const { views, phase, format } = tournament;
  const ofKind = (...kinds: string[]) =>
    kinds.flatMap((kind) =>
      views.filter((view) => kindOf(view) === kind).sort((a, b) => roundOf(a) - roundOf(b) || 0),
    );
  const section = (name: Tab["name"], views: string[], first = views[0]) =>
    first ? [{ name, views, first }] : [];
  const alone = (name: Tab["name"], isShown = true) => (isShown ? section(name, [name]) : []);
  const rounds = ofKind("group", "swiss", "arena", "heat");
  const playing = tournament.featured.find((match) => match.section === "group");
  const current =
    format.kind === "swiss" || format.kind === "heats" ? rounds[rounds.length - 1] : undefined;
  return [
    ...section("groups", ofKind("groups")),
    ...section("bracket", ofKind("winners", "losers")),
    ...alone("standings", phase !== "signup"),
    ...alone("live", phase === "running"),
    ...section("matches", rounds, playing ? `group:${playing.round}` : current),
    ...alone("entrants"),
    ...alone("log"),
  ];
}

export function viewName(view: string, { format }: TournamentView): string {
  const [kind, round] = [kindOf(view), roundOf(view)];
  if (round === Infinity) {
    if (kind === "losers") return text.losers;
    return format.kind === "double" ? text.winners : text.laterRounds;
  }
  if (kind === "losers") return text.losersRound(round);
  return kind === "winners" && format.kind === "double"
    ? text.winnersRound(round)
    : text.round(round);
}

/** `swiss:3`, page 1, is at /event/ID/swiss-3/2. */
export function pathOf(id: string, view: string, page = 0): string {
  return `/event/${id}/${view.replace(":", "-")}${page ? `/${page + 1}` : ""}`;
}

export function placeIn([view = "", page = ""]: string[]): { view: string; page: number } {
  return {
    view: view.replace("-", ":").slice(0, 24),
    page: /^[1-9]\d{0,3}$/.test(page) ? Number(page) - 1 : 0,
  };
}
