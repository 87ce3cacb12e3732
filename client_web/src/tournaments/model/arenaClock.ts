import type { TournamentView } from "../../protocol";

/** Null unless this is an arena that is under way. Its clock stands still in a pause. */
export function arenaSecondsLeft(tournament: TournamentView, now: number): number | null {
  const { phase, ends_at, paused_at } = tournament;
  return phase === "running" && ends_at ? ends_at - (paused_at ?? now) : null;
}
