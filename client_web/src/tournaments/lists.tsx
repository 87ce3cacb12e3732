import type { ComponentChildren } from "preact";
import { PasskeyOffer } from "../account/offer";
import { PageLink } from "../components/buttons";
import { LoadStatus } from "../components/loading";
import { text } from "../i18n/tournament";
import { clockTime } from "../i18n/units";
import { guestId } from "../net/session";
import { useJson } from "../net/useJson";
import type { ListedTournament, OwnTournaments } from "../protocol";
import { summaryOf } from "./model/labels";
import { savedTournaments } from "./saved";
import "./styles/page.css";

interface ListLinkProps {
  to: string;
  name: string;
  detail?: string;
  /** Tags, after the name. */
  children?: ComponentChildren;
}

/** The link in an item of a `tournament-list`. */
export function ListLink({ to, name, detail, children }: ListLinkProps) {
  return (
    <PageLink to={to}>
      <span>
        <b>{name}</b>
        {detail && <small class="muted">{detail}</small>}
      </span>
      {children}
    </PageLink>
  );
}

export function OwnTournamentList() {
  const own = useOwnTournaments();
  if (own.length === 0) return null;
  return (
    <>
      <section class="card" aria-label={text.yours}>
        <h2>{text.yours}</h2>
        <ul class="tournament-list">
          {own.map(({ id, name = "", isHost, isEntrant }) => (
            <li key={id}>
              <ListLink to={`/event/${id}`} name={name}>
                {isHost && <small class="tag">{text.asHost}</small>}
                {isEntrant && <small class="tag">{text.asEntrant}</small>}
              </ListLink>
            </li>
          ))}
        </ul>
      </section>
      {own.some(({ isHost }) => isHost) && <PasskeyOffer />}
    </>
  );
}

/** Those that this browser has saved, and then those of the guest's other devices. */
function useOwnTournaments() {
  const path = guestId.value ? "/api/account/events" : null;
  const saved = savedTournaments().filter(({ isHost, isEntrant }) => isHost || isEntrant);
  const others = (useJson<OwnTournaments>(path).data?.events ?? [])
    .filter(({ id }) => !saved.some((it) => it.id === id))
    .map(({ id, name, is_host, entrant }) => ({ id, name, isHost: is_host, isEntrant: !!entrant }));
  return [...saved, ...others];
}

export function PublicTournamentList() {
  const { data, failure, retry } = useJson<{ events: ListedTournament[] }>("/api/events");
  return (
    <section class="card" aria-label={text.publicOnes}>
      <h2>{text.publicOnes}</h2>
      {!data ? (
        <LoadStatus hasFailed={!!failure} retry={retry} />
      ) : data.events.length === 0 ? (
        <p class="muted">{text.noPublicOnes}</p>
      ) : (
        <ul class="tournament-list">
          {data.events.map((it) => (
            <PublicTournament key={it.id} {...it} />
          ))}
        </ul>
      )}
    </section>
  );
}

function PublicTournament({ id, terms, phase, entrants }: ListedTournament) {
  const detail = `${summaryOf(terms)} · ${text.entrants(entrants)}`;
  return (
    <li>
      <ListLink to={`/event/${id}`} name={terms.name} detail={detail}>
        <PhaseTag phase={phase} startsAt={terms.starts_at} />
      </ListLink>
    </li>
  );
}

type Timing = Pick<ListedTournament, "phase"> & { startsAt: number | null };

export function phaseText({ phase, startsAt }: Timing): string {
  return phase === "signup" && startsAt ? clockTime(startsAt) : text.phases[phase];
}

export function PhaseTag(timing: Timing) {
  return <small class={`phase ${timing.phase}`}>{phaseText(timing)}</small>;
}
