import type { Following } from "../events/model/following";
import type { ErrorCode, EventView } from "../protocol";

/** The server's limit. So many of the longest names take under 7 KB of a message's 8. */
const NAMES_AT_ONCE = 64;

export function takesManyAtOnce({ phase, format }: EventView): boolean {
  return phase === "signup" || format.kind === "swiss" || format.kind === "arena";
}

/** How many more the format takes. */
export function placesLeft({ format, entrants }: EventView): number {
  const groups = format.kind === "round-robin" ? 1 : format.kind === "groups" && format.groups;
  return Math.min(5000, groups ? 32 * groups : 5000) - entrants;
}

export interface Enrolment {
  names: string[];
  /** Each batch has a `ref` made from this, so one whose answer was lost is not added twice. */
  ref: string;
  added: number;
}

/** Goes on from where it stopped. */
export async function enrol(
  following: Following,
  { names, ref, added }: Enrolment,
  progress: (added: number) => void,
): Promise<ErrorCode | null> {
  const event = following.event.peek();
  const size = event && takesManyAtOnce(event) ? NAMES_AT_ONCE : 1;
  for (let at = added; at < names.length; at += size) {
    const batch = names.slice(at, at + size);
    const refusal = await following.manage({ kind: "add", names: batch }, `${ref}-${at}`);
    if (refusal) return refusal;
    progress(at + batch.length);
  }
  return null;
}
