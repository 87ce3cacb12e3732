import { useLayoutEffect, useRef } from "preact/hooks";
import { router } from "../browser/router";
import type { EventSnapshot, EventView } from "../protocol";
import { text } from "../text/event";
import { text as shell } from "../text/shell";
import { rowsOf } from "./model/edition";
import { pathOf, placeIn, type Section, sectionsOf, viewName } from "./model/sections";
import { Pager, ROWS_A_PAGE } from "./Pager";
import { usePage, useScene } from "./scene";
import { ViewLink } from "./ViewLink";
import { Bracket } from "./views/Bracket";
import { Entrants } from "./views/Entrants";
import { Log } from "./views/Log";
import { MatchList } from "./views/MatchList";
import { GroupTables, Standings } from "./views/Standings";

/** The tabs, and the page of rows that is open. */
export function Programme({ place }: { place: string[] }) {
  const { event, following } = useScene();
  const sections = sectionsOf(event);
  const asked = placeIn(place);
  const isOwnMatches = /^entrant:\d+$/.test(asked.view);
  const isKnown = isOwnMatches || sections.some(({ views }) => views.includes(asked.view));
  const usual = useUsualView(event, sections);
  const { view, page: number } = isKnown ? asked : { view: usual, page: 0 };
  const section = sections.find(({ views }) => views.includes(view));
  const page = usePage(following, view, number);
  const turnTo = (number: number) => router.rewrite(pathOf(event.id, view, number));
  useLayoutEffect(() => {
    if (page && number > 0 && number >= page.pages) turnTo(Math.max(0, page.pages - 1));
  }, [page]);
  return (
    <div class="programme" aria-busy={!page}>
      <nav class="tabs event-tabs" aria-label={text.pagesOfEvent}>
        {sections.map(({ name, first }) => (
          <ViewLink
            key={name}
            view={first}
            aria-current={name === section?.name ? "page" : undefined}
          >
            {text.tabs[name]}
          </ViewLink>
        ))}
      </nav>
      {section && section.views.length > 1 && (
        <nav class="chips" aria-label={text.rounds}>
          {section.views.map((each) => (
            <ViewLink key={each} view={each} aria-current={each === view ? "page" : undefined}>
              {viewName(each, event)}
            </ViewLink>
          ))}
        </nav>
      )}
      <Pager key={view} page={page} number={number} turnTo={turnTo} />
      {page ? <Rows key={view} page={page} /> : <p class="empty aside">{shell.loading}</p>}
    </div>
  );
}

/** What the event's own address shows. Groups give way to the playoff once it has begun. */
function useUsualView(event: EventView, sections: Section[]): string {
  const hasPlayoffBegun = useRef(false);
  const { phase, featured } = event;
  if (phase === "finished" || featured.some(({ section }) => section !== "group")) {
    hasPlayoffBegun.current = true;
  }
  if (phase === "signup") return "entrants";
  const shown = sections.find(({ name }) => name !== "groups" || !hasPlayoffBegun.current);
  return phase === "finished" && shown?.views.includes("winners")
    ? "winners"
    : (shown?.first ?? "log");
}

function Rows({ page }: { page: EventSnapshot }) {
  const { view } = page;
  if (view === "standings") return <Standings lines={rowsOf(page, "standing")} />;
  if (view === "groups") return <GroupTables lines={rowsOf(page, "standing")} />;
  if (view === "log") return <Log lines={rowsOf(page, "log")} />;
  if (view === "entrants") {
    return <Entrants entrants={rowsOf(page, "entrant")} first={page.page * ROWS_A_PAGE} />;
  }
  const matches = rowsOf(page, "match");
  const isBracket = view === "winners" || view === "losers";
  return isBracket ? <Bracket matches={matches} /> : <MatchList view={view} matches={matches} />;
}
