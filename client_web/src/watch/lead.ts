import { leaderOf } from "../model/progress";

/** Every seat's score from this moment of the match clock on. */
export interface Sample {
  ms: number;
  scores: readonly number[];
  /** The seats that have resigned, and so cannot lead. */
  resigned?: readonly number[];
}

interface LeadPeriod {
  seat: number;
  /** The sample at which the seat went ahead. */
  from: Sample;
}

function leaderAt({ scores, resigned }: Sample): number | null {
  return leaderOf(scores.map((score, seat) => ({ score, resigned: resigned?.includes(seat) })));
}

/** Who led, in order. Drawing level does not change the lead: the first to a score ranks higher. */
export function leadPeriods(samples: readonly Sample[]): LeadPeriod[] {
  const periods: LeadPeriod[] = [];
  for (const from of samples) {
    const seat = leaderAt(from);
    if (seat !== null && seat !== periods[periods.length - 1]?.seat) periods.push({ seat, from });
  }
  return periods;
}

/** How far a seat is ahead of the others' average. Alone, that is its score. */
export function marginOf({ scores }: Sample, seat: number): number {
  const own = scores[seat] ?? 0;
  const others = scores.reduce((sum, score) => sum + score, 0) - own;
  return own - others / Math.max(1, scores.length - 1);
}

/** Appends the sample if more than its time differs from the last one. */
export function withSample(samples: readonly Sample[], sample: Sample): readonly Sample[] {
  const last = samples[samples.length - 1];
  if (!last) return [sample];
  const stateOf = ({ scores, resigned = [] }: Sample) => `${scores} ${resigned}`;
  if (stateOf(last) === stateOf(sample)) return samples;
  // After another node takes the room over, the clock may resume slightly earlier.
  return [...samples, { ...sample, ms: Math.max(sample.ms, last.ms) }];
}
