import type { ComponentChildren } from "preact";
import { PageLink } from "../components/buttons";
import { LoadStatus } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { CodeField } from "../components/playerFields";
import { text as common } from "../i18n/common";
import { text } from "../i18n/tournament";
import { clockTime } from "../i18n/units";
import { useJson } from "../net/useJson";
import type { ListedTournament } from "../protocol";
import { summaryOf } from "./model/labels";
import { savedTournaments } from "./saved";
import "./styles/page.css";

interface Props {
  ownClubs: ComponentChildren;
  children: ComponentChildren;
}

export function TournamentListPage({ ownClubs, children }: Props) {
  const { data, failure, retry } = useJson<{ events: ListedTournament[] }>("/api/events");
  const own = savedTournaments().filter(({ isHost, isEntrant }) => isHost || isEntrant);
  return (
    <PageLayout title={common.tournaments} class="column narrow">
      <h1>{common.tournaments}</h1>
      <section class="card tournament-pitch">
        <div>
          <p>{text.pitch}</p>
          <PageLink to="/host" class="button primary">
            {text.host}
          </PageLink>
        </div>
        <CodeField />
      </section>
      {ownClubs}
      {own.length > 0 && (
        <section class="card" aria-label={text.yours}>
          <h2>{text.yours}</h2>
          <ul class="tournament-list">
            {own.map(({ id, name, isHost, isEntrant }) => (
              <li key={id}>
                <PageLink to={`/event/${id}`}>
                  <b>{name}</b>
                  {isHost && <small class="tag">{text.asHost}</small>}
                  {isEntrant && <small class="tag">{text.asEntrant}</small>}
                </PageLink>
              </li>
            ))}
          </ul>
        </section>
      )}
      <section class="card" aria-label={text.publicOnes}>
        <h2>{text.publicOnes}</h2>
        {data ? (
          <PublicList events={data.events} />
        ) : (
          <LoadStatus hasFailed={!!failure} retry={retry} />
        )}
      </section>
      {children}
    </PageLayout>
  );
}

function PublicList({ events }: { events: ListedTournament[] }) {
  if (events.length === 0) return <p class="muted">{text.noPublicOnes}</p>;
  return (
    <ul class="tournament-list">
      {events.map(({ id, terms, phase, entrants }) => (
        <li key={id}>
          <PageLink to={`/event/${id}`}>
            <span>
              <b>{terms.name}</b>
              <small class="muted">
                {summaryOf(terms)} · {text.entrants(entrants)}
              </small>
            </span>
            <small class={`phase ${phase}`}>
              {phase === "signup" && terms.starts_at
                ? clockTime(terms.starts_at)
                : text.phases[phase]}
            </small>
          </PageLink>
        </li>
      ))}
    </ul>
  );
}
