import { useJson } from "../net/useJson";
import { CodeField } from "../parts/CodeField";
import { Frame } from "../parts/Frame";
import { PageLink } from "../parts/PageLink";
import { Unfetched } from "../parts/Unfetched";
import type { ListedEvent } from "../protocol";
import { text } from "../text/event";
import { text as shell } from "../text/shell";
import { memories } from "./memory";
import { clockTime, summaryOf } from "./model/naming";
import "./styles/page.css";

export function EventsPage() {
  const { data, trouble, retry } = useJson<{ events: ListedEvent[] }>("/api/events");
  const own = memories().filter(({ isHost, isEntrant }) => isHost || isEntrant);
  return (
    <Frame title={shell.events} class="column narrow">
      <h1>{shell.events}</h1>
      <section class="card event-pitch">
        <div>
          <p>{text.pitch}</p>
          <PageLink to="/host" class="button primary">
            {text.host}
          </PageLink>
        </div>
        <CodeField />
      </section>
      {own.length > 0 && (
        <section class="card" aria-label={text.yours}>
          <h2>{text.yours}</h2>
          <ul class="event-list">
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
        {data ? <Listed events={data.events} /> : <Unfetched hasFailed={!!trouble} retry={retry} />}
      </section>
    </Frame>
  );
}

function Listed({ events }: { events: ListedEvent[] }) {
  if (events.length === 0) return <p class="aside">{text.noPublicOnes}</p>;
  return (
    <ul class="event-list">
      {events.map(({ id, terms, phase, entrants }) => (
        <li key={id}>
          <PageLink to={`/event/${id}`}>
            <span>
              <b>{terms.name}</b>
              <small class="aside">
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
