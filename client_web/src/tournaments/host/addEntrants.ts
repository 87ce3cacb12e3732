import type { ErrorCode, TournamentView } from "../../protocol";
import { joinsLate } from "../model/formats";
import type { TournamentSubscription } from "../model/subscription";

/** The server's limit. This many of the longest names take under 7 KB of a message's 8. */
const NAMES_AT_ONCE = 64;

export function takesManyAtOnce({ phase, format }: TournamentView): boolean {
  return phase === "signup" || joinsLate(format);
}

/** How many more entrants the format allows. */
export function placesLeft({ format, entrants }: TournamentView): number {
  const groups = format.kind === "round-robin" ? 1 : format.kind === "groups" && format.groups;
  return Math.min(5000, groups ? 32 * groups : 5000) - entrants;
}

export interface AddProgress {
  names: string[];
  /** Each batch has a `ref` made from this, so one whose answer was lost is not added twice. */
  ref: string;
  added: number;
}

export function addEntrants(
  subscription: TournamentSubscription,
  list: AddProgress,
  progress: (added: number) => void,
): Promise<ErrorCode | null> {
  const tournament = subscription.tournament.peek();
  const size = tournament && takesManyAtOnce(tournament) ? NAMES_AT_ONCE : 1;
  const add = (names: string[], ref: string) => subscription.manage({ kind: "add", names }, ref);
  return addInBatches(add, list, progress, size);
}

/** Called again, it continues where it stopped. */
export async function addInBatches(
  add: (names: string[], ref: string) => Promise<ErrorCode | null>,
  { names, ref, added }: AddProgress,
  progress: (added: number) => void,
  size = NAMES_AT_ONCE,
): Promise<ErrorCode | null> {
  for (let at = added; at < names.length; at += size) {
    const batch = names.slice(at, at + size);
    const refusal = await add(batch, `${ref}-${at}`);
    if (refusal) return refusal;
    progress(at + batch.length);
  }
  return null;
}
