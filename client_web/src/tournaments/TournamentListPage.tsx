import type { ComponentChildren } from "preact";
import { PasskeyOffer } from "../account/offer";
import { PageLink } from "../components/buttons";
import { LoadStatus } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { CodeField } from "../components/playerFields";
import { text as common } from "../i18n/common";
import { text } from "../i18n/tournament";
import { clockTime } from "../i18n/units";
import { guestId } from "../net/session";
import { useJson } from "../net/useJson";
import type { ListedTournament, OwnTournaments } from "../protocol";
import { summaryOf } from "./model/labels";
import { savedTournaments } from "./saved";
import "./styles/page.css";

interface Props {
  ownClubs: ComponentChildren;
  children: ComponentChildren;
}

export function TournamentListPage({ ownClubs, children }: Props) {
  const { data, failure, retry } = useJson<{ events: ListedTournament[] }>("/api/events");
  const own = useOwnTournaments();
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
      {own.some(({ isHost }) => isHost) && <PasskeyOffer />}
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

/** Those that this browser has saved, and then those of the guest's other devices. */
function useOwnTournaments() {
  const path = guestId.value ? `/api/account/events?guest=${guestId.value}` : null;
  const saved = savedTournaments().filter(({ isHost, isEntrant }) => isHost || isEntrant);
  const others = (useJson<OwnTournaments>(path).data?.events ?? [])
    .filter(({ id }) => !saved.some((it) => it.id === id))
    .map(({ id, name, is_host, entrant }) => ({ id, name, isHost: is_host, isEntrant: !!entrant }));
  return [...saved, ...others];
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
