import { NameTags, RankRow, RankTable } from "../../components/RankTable";
import { text as heatsText } from "../../i18n/heats";
import { text } from "../../i18n/tournament";
import type { StandingRow, TieBreak } from "../../protocol";
import { soughtProps, useTournament } from "../context";
import { HeatsTable } from "../heats/HeatsTable";
import { pointsText } from "../model/labels";
import { decidingTieBreak } from "../model/places";
import { ViewLink } from "../ViewLink";
import { EntrantName } from "./EntrantName";
import "../styles/tables.css";

const tieBreaksIn = (lines: StandingRow[]) => Object.keys(lines[0]?.tiebreaks ?? {}) as TieBreak[];

export function Standings({ lines }: { lines: StandingRow[] }) {
  const { you, tournament } = useTournament();
  const own = you?.standing;
  const pinned = own && !lines.some(({ key }) => key === own.key) ? own : undefined;
  const { kind } = tournament.format;
  const hasTieBreaks = kind === "swiss" || kind === "round-robin";
  return (
    <div class="card">
      <StandingsTable lines={lines} pinned={pinned} label={text.tabs.standings} />
      <Legend
        rule={hasTieBreaks ? "table" : kind === "arena" ? "arena" : "bracket"}
        tieBreaks={hasTieBreaks ? tieBreaksIn(lines) : []}
      />
    </div>
  );
}

export function GroupTables({ lines }: { lines: StandingRow[] }) {
  const { format } = useTournament().tournament;
  return (
    <>
      <Groups lines={lines} />
      <div class="card">
        {format.kind === "groups" && <p>{text.advance(format.advance ?? 2)}</p>}
        <Legend rule="table" tieBreaks={tieBreaksIn(lines)} />
      </div>
    </>
  );
}

export function Groups({ lines }: { lines: StandingRow[] }) {
  const numbers = [...new Set(lines.flatMap(({ group }) => group ?? []))];
  return (
    <div class="groups">
      {numbers.map((group) => (
        <div key={group} class="card">
          <h2>{text.group(group)}</h2>
          <StandingsTable
            lines={lines.filter((it) => it.group === group)}
            label={text.group(group)}
            isGroup
          />
        </div>
      ))}
    </div>
  );
}

/** Who would advance now. The order settles a tie, and entrants who have left are skipped. */
function qualifiers(group: StandingRow[], advance = 2): StandingRow[] {
  const staying = group.filter(({ status }) => status === "playing" || status === "out");
  // A group may begin on the page before.
  return group[0]?.group_rank === 1 ? staying.slice(0, advance) : [];
}

interface StandingsTableProps {
  lines: StandingRow[];
  label: string;
  /** The viewer's own row, when it belongs on another page. */
  pinned?: StandingRow;
  isGroup?: boolean;
}

export function StandingsTable({ lines, label, pinned, isGroup }: StandingsTableProps) {
  const { tournament, me, isForAudience } = useTournament();
  const { format } = tournament;
  if (format.kind === "heats") return <HeatsTable lines={lines} pinned={pinned} />;
  const hasPoints = isGroup || ["swiss", "round-robin", "arena"].includes(format.kind);
  const tieBreaks = hasPoints ? tieBreaksIn(lines) : [];
  const advancing = isGroup && format.kind === "groups" ? qualifiers(lines, format.advance) : [];
  const tieNote = (line: StandingRow) => {
    const next = line === pinned ? undefined : lines[lines.indexOf(line) + 1];
    const decider = hasPoints && decidingTieBreak(line, next);
    if (!decider) return null;
    if (decider !== "seed") return text.aheadOn(text.tieBreaks[decider].name);
    // Elsewhere the two share their place.
    const isLastToAdvance = next && advancing.includes(line) && !advancing.includes(next);
    return format.kind === "swiss" || isLastToAdvance ? text.aheadOnSeed : null;
  };
  const row = (line: StandingRow) => {
    const { entrant, wins, draws, losses, status } = line;
    const name = <EntrantName name={line.name} />;
    const isHot = line.streak > 1 && tournament.phase === "running";
    const isOver = tournament.phase === "finished" || isGroup;
    const note = tieNote(line);
    const nameCell = (
      <>
        <span class="name">
          {!isForAudience ? <ViewLink view={`entrant:${entrant}`}>{name}</ViewLink> : name}
          <NameTags isBot={line.bot} isOwn={entrant === me} />
          {isHot && (
            <small class="tag hot" title={text.streak}>
              ×2
            </small>
          )}
          {status !== "playing" && !(status === "out" && isOver) && (
            <small class="tag">{text.statuses[line.annulled ? "annulled" : status]}</small>
          )}
        </span>
        {note && <small class="tie-note">{note}</small>}
        <small class="tie-breaks">
          {tieBreaks.map((it) => (
            <span key={it}>
              {text.tieBreaks[it].short} {pointsText(line.tiebreaks[it] ?? 0)}
            </span>
          ))}
        </small>
      </>
    );
    return (
      <RankRow
        key={line.key}
        rank={isGroup ? line.group_rank : line.rank}
        hasMedal={false}
        isOwn={entrant === me}
        name={nameCell}
        classes={[line === pinned && "pinned", advancing.includes(line) && "advancing"]}
        {...soughtProps(entrant)}
      >
        {hasPoints && <td class="tally">{pointsText(line.points)}</td>}
        <td class="tally-of">{(hasPoints ? [wins, draws, losses] : [wins, losses]).join("–")}</td>
        {tieBreaks.map((it) => (
          <td key={it} class="tie-break">
            {pointsText(line.tiebreaks[it] ?? 0)}
          </td>
        ))}
      </RankRow>
    );
  };
  const headings = (
    <>
      {hasPoints && <th scope="col">{text.points}</th>}
      <th scope="col" class="tally-of">
        {hasPoints ? text.record : text.wonLost}
      </th>
      {tieBreaks.map((it) => (
        <th key={it} scope="col" class="tie-break">
          <abbr title={text.tieBreaks[it].name}>{text.tieBreaks[it].short}</abbr>
        </th>
      ))}
    </>
  );
  return (
    <RankTable label={label} class="standings-table" nameHeading={text.name} headings={headings}>
      {(pinned ? [pinned, ...lines] : lines).map(row)}
    </RankTable>
  );
}

function Legend({ rule, tieBreaks }: { rule: keyof typeof text.scoring; tieBreaks: TieBreak[] }) {
  const { format } = useTournament().tournament;
  const { kind } = format;
  return (
    <details class="legend">
      <summary>{text.howRanked}</summary>
      <p>
        {format.kind === "heats"
          ? heatsText.scoring[format.knockout ? "knockout" : "points"]
          : text.scoring[rule]}
      </p>
      {tieBreaks.length > 0 && (
        <ol>
          {tieBreaks.map((it) => {
            const { name, short, is } = text.tieBreaks[it];
            return (
              <li key={it}>
                <b>{name === short ? name : `${name} (${short})`}</b> {is}
              </li>
            );
          })}
        </ol>
      )}
      {rule === "table" && (
        <p>{text.stillTied[kind === "swiss" || kind === "groups" ? kind : "other"]}</p>
      )}
      {rule === "bracket" && kind === "groups" && <p>{text.outInGroup}</p>}
    </details>
  );
}
