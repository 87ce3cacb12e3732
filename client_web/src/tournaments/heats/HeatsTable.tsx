import { NameTags, RankRow, RankTable } from "../../components/RankTable";
import { text as heatsText } from "../../i18n/heats";
import { text } from "../../i18n/tournament";
import type { StandingRow } from "../../protocol";
import { soughtProps, useTournament } from "../context";
import { isKnockoutOfHeats } from "../model/formats";
import { EntrantName } from "../views/EntrantName";
import "../styles/tables.css";
import "./heats.css";

/** How many of the latest rounds fit beside a name on a phone. */
const ROUNDS_ON_A_PHONE = 3;

interface Props {
  lines: StandingRow[];
  /** The viewer's own row, when it belongs on another page. */
  pinned?: StandingRow;
}

/** The standings, with each round's place. An audience gets only what the last round gave. */
export function HeatsTable({ lines, pinned }: Props) {
  const { tournament, me, isForAudience } = useTournament();
  const hasPoints = !isKnockoutOfHeats(tournament);
  const played = lines[0]?.placings?.length ?? 0;
  const rounds = Array.from({ length: isForAudience ? 0 : played }, (_, index) => index + 1);
  const classOf = (round: number) => (played - round < ROUNDS_ON_A_PHONE ? "round" : "round early");
  const row = (line: StandingRow) => {
    const { entrant, status, placings = [] } = line;
    const gain = isForAudience && hasPoints && played > 1 && placings[played - 1]?.points;
    const isMarked = status !== "playing" && (status !== "out" || tournament.phase === "running");
    const name = (
      <>
        <span class="name">
          <EntrantName name={line.name} />
          <NameTags isBot={line.bot} isOwn={entrant === me} />
          {isMarked && <small class="tag">{text.statuses[status]}</small>}
        </span>
        {gain && <small class="gain">+{gain}</small>}
      </>
    );
    return (
      <RankRow
        key={line.key}
        rank={line.rank}
        isOwn={entrant === me}
        name={name}
        classes={[line === pinned && "pinned", isMarked && "gone"]}
        {...soughtProps(entrant)}
      >
        {rounds.map((round) => (
          <td key={round} class={classOf(round)}>
            {placings[round - 1]?.place ?? "–"}
          </td>
        ))}
        {hasPoints && <td class="tally">{line.points}</td>}
      </RankRow>
    );
  };
  const headings = (
    <>
      {rounds.map((round) => (
        <th key={round} scope="col" class={classOf(round)}>
          <abbr title={heatsText.placeIn(round)}>{heatsText.shortRound(round)}</abbr>
        </th>
      ))}
      {hasPoints && <th scope="col">{text.points}</th>}
    </>
  );
  return (
    <RankTable
      label={text.tabs.standings}
      class="standings-table heats-table"
      nameHeading={text.name}
      headings={headings}
    >
      {(pinned ? [pinned, ...lines] : lines).map(row)}
    </RankTable>
  );
}
