import type { Outcome, Seat } from "../protocol";
import { seatName } from "./names";
import { text } from "./race";

/** Of a game or a match, as the player in the seat `me` hears it, or else an onlooker. */
export function verdictOf(
  { outcome, places }: { outcome: Outcome; places: number[] },
  seats: readonly Seat[],
  me: number | null = null,
): string {
  const first = places.indexOf(1);
  const winner = seats[first];
  if (outcome === "drawn") return text.draw;
  if (outcome === "void" || !winner) return text.noResult;
  if (places.length === 1) return text.finished;
  return first === me ? text.youWin : text.rivalWins(seatName(winner));
}
