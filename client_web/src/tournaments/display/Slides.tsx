import { useEffect, useState } from "preact/hooks";
import { useSize, useTicks } from "../../browser/hooks";
import { text } from "../../i18n/tournament";
import type { EntrantRow, MatchRow, Row, TournamentSnapshot, TournamentView } from "../../protocol";
import { usePage, useTournament } from "../context";
import { layOutBracket, roundInPlay, roundsOf } from "../model/bracket";
import { widthOf } from "../model/labels";
import { rowsOf } from "../model/pageDiff";
import { NO_ROWS } from "../model/subscription";
import { BracketTree } from "../views/Bracket";
import { EntrantName } from "../views/EntrantName";
import { MatchList } from "../views/matches";
import { Podium } from "../views/Podium";
import { Groups, StandingsTable } from "../views/Standings";

const SLIDE_MS = 10_000;
/** How many of each fit on one slide. */
const [LINES, MATCHES, SMALL_GROUP, COLUMNS] = [10, 12, 4, 4];
/** A whole class sees itself in the table between two heats. */
const COLUMNS_OF_HEATS = 3;
/** How many letters of names fit on one slide, in large and in ordinary type. */
const [FEW_LETTERS, LETTERS] = [150, 400];
/** The space around a name, in letters. */
const NAME_MARGIN = 4;
/** A long table shows only its first slides, so that its top comes round often. */
const SLIDES_OF_A_LIST = 3;

function viewsToShow({ phase, format, views, featured, live, waiting }: TournamentView): string[] {
  if (phase !== "running") return [phase === "signup" ? "entrants" : NO_ROWS];
  if (format.kind === "heats") return ["standings"];
  const brackets = views.filter((view) => view === "winners" || view === "losers");
  if (brackets.length === 0)
    return live + waiting > 0 && format.kind !== "arena" ? ["standings", "live"] : ["standings"];
  if (format.kind === "groups" && featured.every((it) => it.section === "group")) return ["groups"];
  return live + waiting > 8 ? ["live"] : brackets;
}

function chunked<T>(all: T[], size: number): T[][] {
  const count = Math.ceil(all.length / size);
  return Array.from({ length: count }, (_, at) => all.slice(at * size, (at + 1) * size));
}

function lettersOf(rows: EntrantRow[]): number {
  return rows.reduce((sum, { name }) => sum + widthOf(name) + NAME_MARGIN, 0);
}

function slidesOfNames(rows: EntrantRow[]): EntrantRow[][] {
  const slides: EntrantRow[][] = [];
  for (const row of rows) {
    const last = slides[slides.length - 1];
    if (last && lettersOf([...last, row]) <= LETTERS) last.push(row);
    else slides.push([row]);
  }
  return slides;
}

function slidesOf(page: TournamentSnapshot): Row[][] {
  const { view, rows } = page;
  if (view === "entrants") return slidesOfNames(rowsOf(page, "entrant"));
  if (view === "standings" && page.event.format.kind === "heats") {
    return chunked(rows, COLUMNS_OF_HEATS * LINES);
  }
  if (view === "standings" || view === "live") {
    return chunked(rows, view === "live" ? MATCHES : LINES).slice(0, SLIDES_OF_A_LIST);
  }
  if (view !== "groups") return [rows];
  const lines = rowsOf(page, "standing");
  const groups = [...new Set(lines.map(({ group }) => group))].map((number) =>
    lines.filter(({ group }) => group === number).slice(0, LINES),
  );
  const areSmall = groups.every(({ length }) => length <= SMALL_GROUP);
  return chunked(groups, areSmall ? 4 : 2).map((some) => some.flat());
}

/** Shows the tournament's tables and matches, one screenful at a time. */
export function Slides() {
  const { subscription, tournament } = useTournament();
  const [at, setAt] = useState({ turn: 0, view: "", page: 0, slide: 0 });
  const views = viewsToShow(tournament);
  const view = views[at.turn % views.length] ?? NO_ROWS;
  const { page: number, slide } = at.view === view ? at : { page: 0, slide: 0 };
  const page = usePage(subscription, view, number);
  const slides = page ? slidesOf(page) : [];
  const ticks = useTicks(SLIDE_MS);
  useEffect(() => {
    if (!page || ticks === 0) return;
    const hasMorePages = (view === "entrants" || view === "groups") && number + 1 < page.pages;
    if (slide + 1 < slides.length) setAt({ ...at, view, page: number, slide: slide + 1 });
    else if (hasMorePages) setAt({ ...at, view, page: number + 1, slide: 0 });
    else setAt({ turn: at.turn + 1, view: "", page: 0, slide: 0 });
  }, [ticks]);
  const rows = slides[slide] ?? slides[0];
  return (
    <div class="slide">
      {tournament.phase === "finished" && <Podium leaders={tournament.leaders} />}
      {page && rows && <Slide page={{ ...page, rows }} />}
    </div>
  );
}

function Slide({ page }: { page: TournamentSnapshot }) {
  const [lines, matches] = [rowsOf(page, "standing"), rowsOf(page, "match")];
  if (page.view === "entrants") {
    const entrants = rowsOf(page, "entrant");
    const areFew = entrants.length === page.event.entrants && lettersOf(entrants) <= FEW_LETTERS;
    return (
      <ul class={areFew ? "entrant-names few" : "entrant-names"}>
        {entrants.map(({ key, name, here }) => (
          <li key={key} class={here ? "here" : undefined}>
            <EntrantName name={name} />
          </li>
        ))}
      </ul>
    );
  }
  if (page.view === "standings") {
    return (
      <div class="card standings-columns">
        {chunked(lines, LINES).map((column, index) => (
          <StandingsTable key={index} lines={column} label={text.tabs.standings} />
        ))}
      </div>
    );
  }
  if (page.view === "groups") return <Groups lines={lines} />;
  if (page.view === "live") return <MatchList view="live" matches={matches} />;
  return matches.length > 0 ? <FittedTree matches={matches} /> : null;
}

function FittedTree({ matches }: { matches: MatchRow[] }) {
  const [ref, box] = useSize();
  const all = roundsOf(matches);
  const fitting = all.findIndex((round) => round.length <= 8);
  const inPlay = roundInPlay(all, 1);
  const first = Math.max(fitting, Math.min(inPlay, all.length - COLUMNS));
  const rounds = all.slice(first, first + COLUMNS);
  const { width, height } = layOutBracket(rounds);
  const size = box ? Math.min(box.width / width, box.height / (height + 3), box.height / 20) : 16;
  return (
    <div class="fitted" ref={ref}>
      <div style={{ fontSize: `${size}px` }}>
        <BracketTree rounds={rounds} />
      </div>
    </div>
  );
}
