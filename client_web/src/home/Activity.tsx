import type { ComponentChildren } from "preact";
import { PageLink } from "../components/buttons";
import { MatchRows } from "../components/MatchRows";
import { titleOf } from "../games";
import { text as common } from "../i18n/common";
import { text as historyText } from "../i18n/history";
import { text } from "../i18n/home";
import { seatName } from "../i18n/names";
import { clockTime } from "../i18n/units";
import { useJson } from "../net/useJson";
import type { HistoryPage, ListedTournament, ListedTournaments, LiveMatches } from "../protocol";

const ROWS = 3;

/** What goes on around the player. It ends the page and appears all at once, so nothing moves. */
export function Activity({ id }: { id: string }) {
  const history = useJson<HistoryPage>(`/api/players/${id}/matches`);
  const live = useJson<LiveMatches>("/api/live");
  const listed = useJson<ListedTournaments>("/api/events");
  if (![history, live, listed].every(({ data, failure }) => data || failure)) return null;
  const [played, playing] = [history.data?.matches ?? [], live.data?.matches ?? []];
  const tournament = nextTournament(listed.data?.events ?? []);
  return (
    <div class="activity">
      {played.length > 0 && (
        <Card title={historyText.history} all="/me">
          <MatchRows matches={played.slice(0, ROWS)} />
        </Card>
      )}
      {playing.length > 0 && (
        <Card title={text.playingNow} all="/watch">
          <ul class="rows">
            {playing.slice(0, ROWS).map((match) => (
              <Row
                key={match.room}
                to={`/room/${match.room}`}
                title={match.seats.map(seatName).join(" · ")}
                detail={titleOf(match)}
                action={common.watch}
              />
            ))}
          </ul>
        </Card>
      )}
      {tournament && (
        <Card title={text.nextTournament} all="/events">
          <ul class="rows">
            <Row
              to={`/event/${tournament.id}`}
              title={tournament.terms.name}
              detail={`${titleOf(tournament.terms.rules)} · ${startOf(tournament)}`}
              action={
                tournament.phase === "signup" && tournament.terms.open ? common.join : text.see
              }
            />
          </ul>
        </Card>
      )}
    </div>
  );
}

/** The soonest to start, then one that waits for its host, then one that is under way. */
function nextTournament(listed: ListedTournament[]): ListedTournament | undefined {
  const time = ({ terms }: ListedTournament) => terms.starts_at ?? Number.MAX_SAFE_INTEGER;
  const [soonest] = listed.filter((it) => it.phase === "signup").sort((a, b) => time(a) - time(b));
  return soonest ?? listed.find((it) => it.phase === "running");
}

function startOf({ phase, terms }: ListedTournament): string {
  if (phase === "running") return text.underWay;
  return terms.starts_at ? clockTime(terms.starts_at) : text.notStarted;
}

function Card({
  title,
  all,
  children,
}: {
  title: string;
  all: string;
  children: ComponentChildren;
}) {
  return (
    <section class="card" aria-label={title}>
      <header class="spread">
        <h2>{title}</h2>
        <PageLink to={all}>{text.seeAll}</PageLink>
      </header>
      {children}
    </section>
  );
}

function Row({ to, title, detail, action }: Record<"to" | "title" | "detail" | "action", string>) {
  return (
    <li>
      <PageLink to={to} class="row">
        <span class="row-text">
          <bdi>{title}</bdi>
          <small class="muted">{detail}</small>
        </span>
        <span class="button small">{action}</span>
      </PageLink>
    </li>
  );
}
