import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { router } from "../browser/router";
import { Button } from "../components/buttons";
import { Icon } from "../components/Icon";
import { text as common } from "../i18n/common";
import { text } from "../i18n/tournament";
import { sentenceOf } from "../i18n/tournamentLog";
import { clockTime } from "../i18n/units";
import type { LogRow, TournamentSnapshot, TournamentView } from "../protocol";
import { usePage, useTournament } from "./context";
import { rowsOf } from "./model/pageDiff";
import { pathOf, placeIn, ROWS_A_PAGE, type Tab, tabsOf, viewName } from "./model/tabs";
import { SearchBox, SearchResults, useSearch } from "./Search";
import { ViewLink } from "./ViewLink";
import { Bracket } from "./views/Bracket";
import { Entrants } from "./views/Entrants";
import { MatchList } from "./views/matches";
import { GroupTables, Standings } from "./views/Standings";
import "./styles/tables.css";

/** The tabs, and the page of rows that is open. */
export function TournamentTabs({ tabPath }: { tabPath: string[] }) {
  const { tournament, subscription } = useTournament();
  const tabs = tabsOf(tournament);
  const asked = placeIn(tabPath);
  const isOwnMatches = /^entrant:\d+$/.test(asked.view);
  const isKnown = isOwnMatches || tabs.some(({ views }) => views.includes(asked.view));
  const defaultView = useDefaultView(tournament, tabs);
  const { view, page: number } = isKnown ? asked : { view: defaultView, page: 0 };
  const section = tabs.find(({ views }) => views.includes(view));
  const search = useSearch(section);
  const page = usePage(subscription, search.view ?? view, search.view ? 0 : number);
  const turnTo = (number: number) => router.rewrite(pathOf(tournament.id, view, number));
  useLayoutEffect(() => {
    if (page?.view === view && number > 0 && number >= page.pages)
      turnTo(Math.max(0, page.pages - 1));
  }, [page]);
  return (
    <div class="tab-area" aria-busy={!page}>
      <nav class="tabs tournament-tabs" aria-label={text.tournamentPages}>
        {tabs.map(({ name, first }) => (
          <ViewLink
            key={name}
            view={first}
            aria-current={name === section?.name ? "page" : undefined}
          >
            {text.tabs[name]}
          </ViewLink>
        ))}
      </nav>
      {tournament.entrants > FEW_ROWS && <SearchBox search={search} />}
      {section && section.views.length > 1 && !search.view && (
        <nav class="chips" aria-label={text.rounds}>
          {section.views.map((each) => (
            <ViewLink key={each} view={each} aria-current={each === view ? "page" : undefined}>
              {viewName(each, tournament)}
            </ViewLink>
          ))}
        </nav>
      )}
      {search.view ? (
        <SearchResults search={search} page={page} />
      ) : (
        <>
          <Pager key={view} page={page} number={number} turnTo={turnTo} />
          {page ? <Rows key={view} page={page} /> : <p class="empty muted">{common.loading}</p>}
        </>
      )}
    </div>
  );
}

/** The view at the tournament's own address. The playoff replaces the groups once it has begun. */
function useDefaultView(tournament: TournamentView, tabs: Tab[]): string {
  const hasPlayoffBegun = useRef(false);
  const { phase, featured } = tournament;
  if (phase === "finished" || featured.some(({ section }) => section !== "group")) {
    hasPlayoffBegun.current = true;
  }
  if (phase === "signup") return "entrants";
  const shown = tabs.find(({ name }) => name !== "groups" || !hasPlayoffBegun.current);
  return phase === "finished" && shown?.views.includes("winners")
    ? "winners"
    : (shown?.first ?? "log");
}

function Rows({ page }: { page: TournamentSnapshot }) {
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

function Log({ lines }: { lines: LogRow[] }) {
  if (lines.length === 0) return <p class="empty muted">{text.noLog}</p>;
  return (
    <ol class="card tournament-log">
      {lines.map((line) => (
        <li key={line.key}>
          <time class="muted" dateTime={new Date(1000 * line.at).toISOString()}>
            {clockTime(line.at)}
          </time>
          <span>{sentenceOf(line)}</span>
        </li>
      ))}
    </ol>
  );
}

/** So few are found at a glance. */
const FEW_ROWS = 16;

const ownRow = () => document.querySelector(".tab-area .own:not(.pinned)");

interface PagerProps {
  page: TournamentSnapshot | null;
  number: number;
  turnTo: (number: number) => void;
}

/** Page buttons, with a search for the viewer's row from the first page that can hold it. */
function Pager({ page, number, turnTo }: PagerProps) {
  const { you } = useTournament();
  const [isSearching, setSearching] = useState(false);
  const known = useRef(page);
  known.current = page ?? known.current;
  const { pages = 0, view = "", rows = [] } = known.current ?? {};
  useLayoutEffect(() => {
    if (!isSearching || !page) return;
    const own = ownRow();
    own?.scrollIntoView({ block: "center" });
    if (own || number + 1 >= pages) setSearching(false);
    else turnTo(number + 1);
  }, [isSearching, page]);
  const findOwnRow = () => {
    const rank = view === "standings" ? (you?.standing?.rank ?? 1) : 1;
    if (!ownRow()) {
      turnTo(Math.floor((rank - 1) / ROWS_A_PAGE));
    }
    setSearching(true);
  };
  const isMixed = !/^(log|winners|losers|entrant:\d+)$/.test(view);
  const maySearch = you?.entrant && isMixed && (pages > 1 || rows.length > FEW_ROWS);
  if (pages < 2 && !maySearch) return null;
  return (
    <div class="pager">
      {maySearch && (
        <Button variant="small" press={findOwnRow}>
          {text.findMe}
        </Button>
      )}
      {pages > 1 && (
        <nav aria-label={text.pages}>
          <Button
            variant="small"
            label={text.previous}
            isDisabled={number < 1}
            repeats
            press={() => turnTo(number - 1)}
          >
            <Icon name="back" />
          </Button>
          <span role="status">{text.page(number + 1, pages)}</span>
          <Button
            variant="small"
            label={text.next}
            isDisabled={number + 1 >= pages}
            repeats
            press={() => turnTo(number + 1)}
          >
            <Icon name="forward" />
          </Button>
        </nav>
      )}
    </div>
  );
}
