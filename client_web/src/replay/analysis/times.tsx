import { definitionOf } from "../../games";
import { seconds, text } from "../../i18n/analysis";
import { seatName } from "../../i18n/names";
import { raceTime } from "../../i18n/units";
import type { GameAnalysis, Rules, Seat, SeatAnalysis } from "../../protocol";

/** A bar for each move: its time within par, and above that its time over par. */
export function MoveTimes({ own }: { own: SeatAnalysis }) {
  const bars = [...own.moves, ...own.costliest.filter(({ played }) => !played)];
  const longest = Math.max(1, ...bars.map(({ think_ms }) => think_ms));
  const sorted = own.moves.map(({ think_ms }) => think_ms).sort((a, b) => a - b);
  const inSearches = own.costliest.reduce((sum, { loss }) => sum + loss, 0);
  const pathOf = (heightOf: (bar: (typeof bars)[number]) => number) =>
    bars.map((bar, at) => `M${at + 0.1} ${longest}h0.8v${-heightOf(bar)}h-0.8z`).join("");
  return (
    <section class="card" aria-labelledby="move-times">
      <h2 id="move-times">{text.whereTimeWent}</h2>
      <svg
        class="move-times"
        viewBox={`0 0 ${bars.length} ${longest}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={text.moveTimes(seconds(longest))}
      >
        <path class="over" d={pathOf((bar) => (bar.loss > 0 ? bar.think_ms : 0))} />
        <path class="within" d={pathOf((bar) => bar.think_ms - bar.loss)} />
      </svg>
      <ul class="mark-key">
        <li class="within">{text.withinParKey}</li>
        <li class="over">{text.overPar}</li>
      </ul>
      <div class="in-words">
        <p>{text.typicalMove(seconds(sorted[sorted.length >> 1] ?? 0), seconds(longest))}</p>
        {own.loss > 0 && <p>{text.shareOfSearches(Math.round((100 * inSearches) / own.loss))}</p>}
      </div>
    </section>
  );
}

interface SplitsProps {
  rules: Rules;
  seats: readonly Seat[];
  analysis: GameAnalysis;
  seat: number;
}

/** When a player reached each quarter of the goal, beside the rival who got furthest soonest. */
export function Splits({ rules, seats, analysis, seat }: SplitsProps) {
  const splitsOf = (each: number) => analysis.seats[each]?.splits ?? [];
  const reached = (each: number) => splitsOf(each).filter((ms) => ms !== null);
  const [rival] = [...seats.keys()]
    .filter((each) => each !== seat && (seats[each]?.team ?? -1) !== seats[seat]?.team)
    .sort(
      (a, b) =>
        reached(b).length - reached(a).length || (reached(a).pop() ?? 0) - (reached(b).pop() ?? 0),
    );
  const shown = rival === undefined ? [seat] : [seat, rival];
  const furthest = Math.max(...shown.map((each) => reached(each).length));
  if (furthest === 0) return null;
  return (
    <section class="card" aria-labelledby="splits">
      <h2 id="splits">{text.splits}</h2>
      <table class="analysis-table splits">
        <thead>
          <tr>
            <th scope="col">{text.score}</th>
            {shown.map((each) => (
              <th key={each} scope="col">
                <bdi>{seats[each] && seatName(seats[each])}</bdi>
              </th>
            ))}
            {rival !== undefined && <th scope="col">{text.gap}</th>}
          </tr>
        </thead>
        <tbody>
          {analysis.split_scores.slice(0, furthest).map((score, at) => {
            const times = shown.map((each) => splitsOf(each)[at] ?? null);
            return (
              <tr key={score}>
                <th scope="row">{definitionOf(rules.game).score(score)}</th>
                {times.map((ms, column) => (
                  <td key={column}>{ms === null ? "–" : raceTime(ms)}</td>
                ))}
                {rival !== undefined && <Gap times={times} />}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

function Gap({ times: [own = null, rival = null] }: { times: (number | null)[] }) {
  if (own === null || rival === null) return <td>–</td>;
  const isBehind = own > rival;
  return (
    <td class={isBehind ? "change loss" : "change gain"}>
      {(isBehind ? "+" : "−") + seconds(Math.abs(own - rival))}
    </td>
  );
}
