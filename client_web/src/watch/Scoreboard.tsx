import { leaderOf } from "../model/progress";
import { text as race } from "../text/race";
import type { Contest } from "./contest";
import { Plate } from "./Plate";

/** The seats with no boards: by place once there are places, and until then by score. */
export function Scoreboard({ contest, places }: { contest: Contest; places?: number[] }) {
  const { contenders, goal_score } = contest;
  const best = goal_score ?? Math.max(1, ...contenders.map(({ score }) => score));
  const rows = contenders.map((contender, seat) => ({ contender, seat }));
  // Two rows that swap with each change of the lead would be hard to read.
  if (places) rows.sort((a, b) => (places[a.seat] ?? 0) - (places[b.seat] ?? 0));
  else if (rows.length > 2) rows.sort((a, b) => b.contender.score - a.contender.score);
  const winner = places?.filter((place) => place === 1).length === 1 ? places.indexOf(1) : null;
  const leader = rows.length === 1 ? null : places ? winner : leaderOf(contenders);
  const shown = places ? { ...contest, goal_moves: null } : contest;
  return (
    <ol class={rows.length > 4 ? "scoreboard long" : "scoreboard"}>
      {rows.map(({ contender, seat }) => (
        <li
          key={seat}
          class={`seat-${seat}`}
          style={{ "--share": Math.min(1, contender.score / best) }}
          data-seat={places ? undefined : seat}
        >
          <Plate contest={shown} contender={contender} leads={seat === leader}>
            {contender.note && <small class="tag">{race[contender.note]}</small>}
          </Plate>
        </li>
      ))}
    </ol>
  );
}
