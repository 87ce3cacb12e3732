import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import type { EntrantRow, MatchRow, TournamentSnapshot, TournamentView, You } from "../protocol";
import type { TournamentSubscription } from "./model/subscription";
import { retainSubscription } from "./subscriptions";

/** The data that all components of a tournament's page share. */
interface TournamentData {
  subscription: TournamentSubscription;
  tournament: TournamentView;
  /** Null in a closed tournament, and on a screen for an audience. */
  you: You | null;
  /** On a projector or a stream, where nothing can be pressed. */
  isForAudience?: boolean;
}

export const TournamentContext = createContext<TournamentData | null>(null);

export function useTournament(): TournamentData & { me: number | undefined; isHost: boolean } {
  const data = useContext(TournamentContext);
  if (!data) throw new Error("this part belongs inside a tournament's page");
  return { ...data, me: data.you?.entrant?.entrant, isHost: data.you?.host ?? false };
}

export function useSubscription(id: string): TournamentSubscription | null {
  const [subscription, setSubscription] = useState<TournamentSubscription | null>(null);
  useLayoutEffect(() => {
    const [current, release] = retainSubscription(id);
    setSubscription(current);
    return release;
  }, [id]);
  return subscription?.id === id ? subscription : null;
}

/** Null until the page arrives. A socket follows one page, so a screen may ask for only one. */
export function usePage(
  subscription: TournamentSubscription,
  view: string,
  page = 0,
): TournamentSnapshot | null {
  useLayoutEffect(() => subscription.showPage(view, page), [subscription, view, page]);
  const current = subscription.page.value;
  return current?.view === view && current.page === page ? current : null;
}

/** The entrant or the match whose dialog the host has open. */
export const managedRow = signal<EntrantRow | MatchRow | null>(null);

/** The entrant whom the viewer has chosen from a search. */
export const soughtEntrant = signal<number | undefined>(undefined);

/** For an element that shows an entrant, so that a search can mark it and move the focus to it. */
export function soughtProps(entrant: number | undefined) {
  const isSought = entrant !== undefined && entrant === soughtEntrant.value;
  return isSought ? { "data-sought": true, tabIndex: -1 } : {};
}
