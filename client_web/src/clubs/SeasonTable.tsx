import { RankRow, RankTable } from "../components/RankTable";
import { text } from "../i18n/clubs";
import type { SeasonScore } from "../protocol";
import { useClub } from "./context";
import { dayOf, seasonName, timeIfNeeded } from "./labels";

/** The latest tournament comes first, so that a phone shows it without scrolling. */
export function SeasonTable() {
  const { season, member: own } = useClub().club;
  const headings = (
    <>
      <th scope="col">{text.points}</th>
      {[...season.events].reverse().map(({ id, name, at }) => (
        <th key={id} scope="col" title={name}>
          {dayOf(at)} <div>{timeIfNeeded(at, season.events)}</div>
        </th>
      ))}
    </>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="season-frame" tabIndex={0} aria-label={text.points}>
      <RankTable label={seasonName(season)} class="season-table" headings={headings}>
        {season.lines.map(({ member, rank, name, points, scores }) => (
          <RankRow
            key={member}
            rank={rank}
            hasMedal={points > 0}
            isOwn={member === own}
            name={<bdi>{name}</bdi>}
          >
            <td class="tally">{points}</td>
            {[...scores].reverse().map((score, index) => (
              <Score key={index} score={score} />
            ))}
          </RankRow>
        ))}
      </RankTable>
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
