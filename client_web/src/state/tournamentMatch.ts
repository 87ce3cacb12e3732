/**
 * What a tournament says about the match on screen. A screen names its match here, and
 * `tournaments/matchNews.ts`, which is loaded only then, provides the news.
 */

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { text } from "../i18n/result";

export interface ShownMatch {
  tournament: string;
  room: string;
  isOver: boolean;
}

interface MatchNews {
  room: string;
  /** Who or what ended the match or overruled its result, as a sentence. */
  ruling: string | null;
  /** Replaces the room's own outcome as a heading. It is null when `ruling` is. */
  title: string | null;
  /** Null unless the match is part of a running arena. */
  arenaSecondsLeft: (() => number) | null;
}

export const shownMatch = signal<ShownMatch | null>(null);
export const matchNews = signal<MatchNews | null>(null);

/** For one component of a screen. The others read `newsOf`. */
export function useTournamentMatch(tournament: string | null, room: string, isOver: boolean): void {
  useLayoutEffect(() => {
    if (!tournament) return;
    shownMatch.value = { tournament, room, isOver };
    return () => {
      shownMatch.value = null;
    };
  }, [tournament, room, isOver]);
}

export function newsOf(room: string): MatchNews | null {
  return matchNews.value?.room === room ? matchNews.value : null;
}

/** A room takes a tournament's ruling for a fault, so the ruling replaces that reason. */
export function withRuling(room: string, reasons: string[], isShown = true): string[] {
  const ruling = newsOf(room)?.ruling;
  if (!ruling) return reasons;
  const others = reasons.filter((reason) => reason !== text.endedByServer);
  return isShown ? [ruling, ...others] : others;
}
