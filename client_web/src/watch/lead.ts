import { TEAMS } from "../components/team";
import { type Contender, leaderOf, leadingTeam, standingOf, strengthOf } from "../model/progress";
import type { Game, Seat } from "../protocol";

/** How the sides stand from this moment of the match clock on. A side is a team, or else a seat. */
export interface Sample {
  ms: number;
  /** By side: the score, or in a battle with no goal the ice that the side can still take. */
  strengths: readonly number[];
  /** The side that would win if the time ran out. */
  leader: number | null;
  /** By side, how many of its players have been knocked out. */
  knockedOut: readonly number[];
}

/** The sample at which a side went ahead, or lost a player. */
interface SideEvent {
  side: number;
  from: Sample;
}

/** Each seat's team. Empty in a game with none. */
export function teamsOf(seats: readonly Seat[]): number[] {
  return seats.flatMap(({ team }) => team ?? []);
}

export function sampleOf(
  ms: number,
  racers: readonly Contender[],
  teams: readonly number[],
  { goal_score, ice_limits }: Pick<Game, "goal_score" | "ice_limits">,
): Sample {
  const [hasTeams, hasGoal] = [teams.length > 0, goal_score !== null];
  const sides = hasTeams
    ? TEAMS.map((team) => racers.filter((_, seat) => teams[seat] === team))
    : racers.map((racer) => [racer]);
  const knockout = hasGoal ? undefined : ice_limits?.knockout;
  return {
    ms,
    strengths: sides.map((players) => strengthOf(standingOf(players), knockout)),
    leader: hasTeams ? leadingTeam(racers, teams, hasGoal) : leaderOf(racers, hasGoal),
    knockedOut: sides.map((players) => players.filter(({ meter }) => meter?.out).length),
  };
}

/** Who led, in order. Drawing level does not change the lead: the first to a score ranks higher. */
export function leadPeriods(samples: readonly Sample[]): SideEvent[] {
  const periods: SideEvent[] = [];
  for (const from of samples) {
    const side = from.leader;
    if (side !== null && side !== periods[periods.length - 1]?.side) periods.push({ side, from });
  }
  return periods;
}

/** When a player was knocked out, and of which side. */
export function knockoutsIn(samples: readonly Sample[]): SideEvent[] {
  return samples.flatMap((from, at) =>
    from.knockedOut.flatMap((count, side) =>
      count > (samples[at - 1]?.knockedOut[side] ?? count) ? { side, from } : [],
    ),
  );
}

/** How far a side is ahead of the others' average. Alone, that is its score. */
export function marginOf({ strengths }: Sample, side: number): number {
  const own = strengths[side] ?? 0;
  const others = strengths.reduce((sum, strength) => sum + strength, 0) - own;
  return own - others / Math.max(1, strengths.length - 1);
}

/** Appends the sample if more than its time differs from the last one. */
export function withSample(samples: readonly Sample[], sample: Sample): readonly Sample[] {
  const last = samples[samples.length - 1];
  if (!last) return [sample];
  const stateOf = (it: Sample) => `${it.strengths} ${it.leader} ${it.knockedOut}`;
  if (stateOf(last) === stateOf(sample)) return samples;
  // After another node takes the room over, the clock may resume slightly earlier.
  return [...samples, { ...sample, ms: Math.max(sample.ms, last.ms) }];
}
