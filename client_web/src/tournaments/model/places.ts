import type { StandingRow, TieBreak } from "../../protocol";

/** Without a win or a draw, everyone is first and nobody has won. */
export function hasWinner(leaders: StandingRow[]): boolean {
  return leaders.some(({ wins, draws }) => wins + draws > 0);
}

/** What puts a line ahead of the next one, if their points are equal and a match has been decided. */
export function decidingTieBreak(line: StandingRow, next?: StandingRow): TieBreak | "seed" | null {
  const hasPlayed = ({ wins, draws, losses }: StandingRow) => wins + draws + losses > 0;
  if (!next || next.rank === null || line.points !== next.points || !hasPlayed(line)) return null;
  const names = Object.keys(line.tiebreaks) as TieBreak[];
  return names.find((name) => line.tiebreaks[name] !== next.tiebreaks[name]) ?? "seed";
}
