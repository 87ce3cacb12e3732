import { Name, RatingChange } from "../../components/player";
import { teamClass } from "../../components/team";
import { definitionOf } from "../../games";
import { seconds, text } from "../../i18n/analysis";
import { seatName } from "../../i18n/names";
import type { GameAnalysis, Rules, Seat } from "../../protocol";

interface Props {
  rules: Rules;
  seats: readonly Seat[];
  scores: readonly number[];
  analysis: GameAnalysis;
  seat: number;
  chooseSeat: (seat: number) => void;
}

/** Every player's figures, and the chosen one's in words. */
export function Summary(props: Props) {
  const { seats, scores, analysis, seat, chooseSeat } = props;
  const isTimed = analysis.loss_unit === "ms";
  return (
    <section class="card" aria-labelledby="summary">
      <h2 id="summary">{isTimed ? text.accuracyAndTime : text.skillAndLuck}</h2>
      <table class="analysis-table">
        <thead>
          <tr>
            <th scope="col">{text.player}</th>
            <th scope="col">{text.accuracy}</th>
            <th scope="col">{text.score}</th>
            <th scope="col">{isTimed ? text.overPar : text.luck}</th>
          </tr>
        </thead>
        <tbody>
          {analysis.seats.map(({ accuracy, luck, loss }, each) => (
            <tr key={each} class={teamClass(seats[each]?.team) || `seat-${each}`}>
              <th scope="row">
                <label>
                  <input
                    type="radio"
                    name="player"
                    checked={each === seat}
                    onChange={() => chooseSeat(each)}
                  />
                  {seats[each] && <Name seat={seats[each]} isMe={false} />}
                </label>
              </th>
              <td class="accuracy">{accuracy === null ? "–" : `${Math.round(accuracy)}%`}</td>
              <td>{scores[each]}</td>
              <td>
                {isTimed ? seconds(loss) : luck === null ? "–" : <RatingChange change={luck} />}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="in-words" role="status">
        {sentences(props).map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
      </div>
      <details>
        <summary>{text.howMeasured}</summary>
        <p class="muted note">{text.method[analysis.loss_unit]}</p>
      </details>
    </section>
  );
}

function sentences({ rules, seats, scores, analysis, seat }: Props): string[] {
  const names = seats.map(seatName);
  const [name = "", own, score = 0] = [names[seat], analysis.seats[seat], scores[seat]];
  if (!own || own.accuracy === null) return [text.noMove(name)];
  const accuracy = Math.round(own.accuracy);
  if (analysis.loss_unit === "ms")
    return [text.withinPar(name, accuracy, seconds(own.playing_ms), seconds(own.loss))];
  const bestMoves = own.moves.filter(({ loss }) => loss === 0).length;
  const said = [text.skill(name, accuracy, bestMoves, own.moves.length)];
  if (own.luck === null) return said;
  const points = definitionOf(rules.game).score;
  const [luck, earned] = [points(Math.abs(own.luck)), points(score - own.luck)];
  said.push(own.luck === 0 ? text.noLuck : text[own.luck > 0 ? "lucky" : "unlucky"](luck, earned));
  // Points do not decide a battle, and more than two players have no single rival.
  if (rules.battle || seats.length !== 2) return said;
  const [first = 0, second = 0] = scores;
  const lead = first - second;
  const fairLead = lead - (analysis.seats[0]?.luck ?? 0) + (analysis.seats[1]?.luck ?? 0);
  if (lead === 0 || fairLead === 0) return said;
  const verdict = lead > 0 === fairLead > 0 ? text.skillDecided : text.luckDecided;
  return [...said, verdict(names[fairLead > 0 ? 0 : 1] ?? "", points(Math.abs(fairLead)))];
}
