import type { Format, TournamentView } from "../../protocol";

export function joinsLate({ kind }: Format): boolean {
  return kind === "swiss" || kind === "arena" || kind === "heats";
}

export function hasBracket({ kind }: Format): boolean {
  return kind === "single" || kind === "double" || kind === "groups";
}

export function isKnockoutOfHeats({ format }: TournamentView): boolean {
  return format.kind === "heats" && !!format.knockout;
}

/** Null unless this is an arena that is under way. Its clock stands still in a pause. */
export function arenaSecondsLeft(tournament: TournamentView, now: number): number | null {
  const { phase, ends_at, paused_at } = tournament;
  return phase === "running" && ends_at ? ends_at - (paused_at ?? now) : null;
}
