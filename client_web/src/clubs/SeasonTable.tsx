import { text } from "../i18n/clubs";
import { text as hosting } from "../i18n/hosting";
import type { SeasonScore } from "../protocol";
import { dayOf } from "./labels";
import { useClub } from "./requests";

/** The latest event comes first, so that a phone shows it without scrolling. */
export function SeasonTable() {
  const { season, member: own } = useClub().club;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="season-table" tabIndex={0} aria-label={text.points}>
      <table>
        <thead>
          <tr>
            <th scope="col">{text.rank}</th>
            <th scope="col">{hosting.entrantName}</th>
            <th scope="col">{text.points}</th>
            {[...season.events].reverse().map(({ id, name, at }) => (
              <th key={id} scope="col" title={name}>
                {dayOf(at)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {season.lines.map(({ member, rank, name, points, scores }) => (
            <tr key={member} class={member === own ? "own" : undefined}>
              <td>
                <span class={points > 0 ? `rank rank-${rank}` : "rank"}>{rank}</span>
              </td>
              <th scope="row">
                <bdi>{name}</bdi>
              </th>
              <td class="total">{points}</td>
              {[...scores].reverse().map((score, index) => (
                <Score key={index} score={score} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Score({ score }: { score: SeasonScore | null }) {
  if (!score) return <td>–</td>;
  const title = [text.place(score.place), ...(score.counts ? [] : [text.notCounted])].join(", ");
  return (
    <td title={title}>
      {score.counts ? score.points : <s>{score.points}</s>}
      <span class="sr-only"> {title}</span>
    </td>
  );
}
