import { useEffect, useState } from "preact/hooks";
import { useSize } from "../../board/useSize";
import { useTicks } from "../../browser/timers";
import type { EventSnapshot, EventView, MatchRow, Row } from "../../protocol";
import { text } from "../../text/event";
import { draw, roundInPlay, roundsOf } from "../model/bracket";
import { rowsOf } from "../model/edition";
import { NO_ROWS } from "../model/following";
import { usePage, useScene } from "../scene";
import { Tree } from "../views/Bracket";
import { MatchList } from "../views/MatchList";
import { Podium } from "../views/Podium";
import { Groups, Ladder } from "../views/Standings";

const SLIDE_MS = 10_000;
/** What one slide has room for. */
const [FEW_NAMES, NAMES, LINES, MATCHES, SMALL_GROUP, COLUMNS] = [12, 34, 10, 12, 4, 4];
/** The top of a long table would otherwise be seen too seldom. */
const SLIDES_OF_A_LIST = 3;

function viewsOnShow({ phase, format, views, featured, live, waiting }: EventView): string[] {
  if (phase !== "running") return [phase === "signup" ? "entrants" : NO_ROWS];
  const brackets = views.filter((view) => view === "winners" || view === "losers");
  if (brackets.length === 0)
    return live + waiting > 0 && format.kind !== "arena" ? ["standings", "live"] : ["standings"];
  if (format.kind === "groups" && featured.every((it) => it.section === "group")) return ["groups"];
  return live + waiting > 8 ? ["live"] : brackets;
}

function inParts<T>(all: T[], size: number): T[][] {
  const count = Math.ceil(all.length / size);
  return Array.from({ length: count }, (_, at) => all.slice(at * size, (at + 1) * size));
}

function slidesOf(page: EventSnapshot): Row[][] {
  const { view, rows } = page;
  if (view === "entrants") return inParts(rows, NAMES);
  if (view === "standings" || view === "live") {
    return inParts(rows, view === "live" ? MATCHES : LINES).slice(0, SLIDES_OF_A_LIST);
  }
  if (view !== "groups") return [rows];
  const lines = rowsOf(page, "standing");
  const groups = [...new Set(lines.map(({ group }) => group))].map((number) =>
    lines.filter(({ group }) => group === number).slice(0, LINES),
  );
  const areSmall = groups.every(({ length }) => length <= SMALL_GROUP);
  return inParts(groups, areSmall ? 4 : 2).map((some) => some.flat());
}

/** The state of play, a screenful at a time. */
export function Slides() {
  const { following, event } = useScene();
  const [at, setAt] = useState({ turn: 0, view: "", page: 0, slide: 0 });
  const views = viewsOnShow(event);
  const view = views[at.turn % views.length] ?? NO_ROWS;
  const { page: number, slide } = at.view === view ? at : { page: 0, slide: 0 };
  const page = usePage(following, view, number);
  const slides = page ? slidesOf(page) : [];
  const ticks = useTicks(SLIDE_MS);
  useEffect(() => {
    if (!page) return;
    const hasMorePages = (view === "entrants" || view === "groups") && number + 1 < page.pages;
    if (slide + 1 < slides.length) setAt({ ...at, view, page: number, slide: slide + 1 });
    else if (hasMorePages) setAt({ ...at, view, page: number + 1, slide: 0 });
    else setAt({ turn: at.turn + 1, view: "", page: 0, slide: 0 });
  }, [ticks]);
  const rows = slides[slide] ?? slides[0];
  return (
    <div class="slide">
      {event.phase === "finished" && <Podium leaders={event.leaders} />}
      {page && rows && <Slide page={{ ...page, rows }} />}
    </div>
  );
}

function Slide({ page }: { page: EventSnapshot }) {
  const [lines, matches] = [rowsOf(page, "standing"), rowsOf(page, "match")];
  if (page.view === "entrants") {
    return (
      <ul class={page.event.entrants > FEW_NAMES ? "arrivals" : "arrivals few"}>
        {rowsOf(page, "entrant").map(({ key, name, here }) => (
          <li key={key} class={here ? "here" : undefined}>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
    );
  }
  if (page.view === "standings") {
    return (
      <div class="card">
        <Ladder lines={lines} label={text.tabs.standings} />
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
  const { width, height } = draw(rounds);
  const size = box ? Math.min(box.width / width, box.height / (height + 3), box.height / 20) : 16;
  return (
    <div class="fitted" ref={ref}>
      <div style={{ fontSize: `${size}px` }}>
        <Tree rounds={rounds} />
      </div>
    </div>
  );
}
