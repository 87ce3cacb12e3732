import { leaderOf } from "../model/progress";

/** Every seat's score from this moment of the match clock on. */
export interface Sample {
  ms: number;
  scores: readonly number[];
}

interface Spell {
  seat: number;
  /** The sample at which the seat went ahead. */
  from: Sample;
}

/** Who led, in turn. Drawing level takes no lead away: the first to a score ranks higher. */
export function spellsIn(samples: readonly Sample[]): Spell[] {
  const spells: Spell[] = [];
  for (const from of samples) {
    const seat = leaderOf(from.scores.map((score) => ({ score })));
    if (seat !== null && seat !== spells[spells.length - 1]?.seat) spells.push({ seat, from });
  }
  return spells;
}

/** How far a seat is ahead of the others' average. Alone, that is its score. */
export function marginOf({ scores }: Sample, seat: number): number {
  const own = scores[seat] ?? 0;
  const others = scores.reduce((sum, score) => sum + score, 0) - own;
  return own - others / Math.max(1, scores.length - 1);
}

/** The samples with these scores added, if they are news. */
export function noted(samples: readonly Sample[], sample: Sample): readonly Sample[] {
  const last = samples[samples.length - 1];
  if (!last) return [sample];
  if (String(last.scores) === String(sample.scores)) return samples;
  // After a takeover the clock may resume a little before where it stood.
  return [...samples, { ...sample, ms: Math.max(sample.ms, last.ms) }];
}
