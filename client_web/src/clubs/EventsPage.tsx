import { PageLink } from "../components/buttons";
import { text } from "../i18n/clubs";
import { text as tournamentText } from "../i18n/tournament";
import { guestId } from "../net/session";
import { useJson } from "../net/useJson";
import type { ClubOverview, ClubSummary } from "../protocol";
import { TournamentListPage } from "../tournaments/TournamentListPage";

/** The list of tournaments, with the guest's clubs and the public ones. */
export function EventsPage() {
  const { data } = useJson<ClubOverview>(guestId.value ? "/api/clubs" : null);
  const own = data?.own ?? [];
  const others = data?.listed.filter(({ id }) => !own.some((it) => it.id === id)) ?? [];
  const title = own.length > 0 ? text.yours : text.clubs;
  const ownClubs = (
    <section class="card" aria-label={title}>
      <div class="spread">
        <h2>{title}</h2>
        <PageLink to="/clubs/new" class="button small">
          {text.found}
        </PageLink>
      </div>
      {own.length > 0 ? <ClubList clubs={own} /> : <p class="muted">{text.pitch}</p>}
    </section>
  );
  return (
    <TournamentListPage ownClubs={ownClubs}>
      {others.length > 0 && (
        <section class="card" aria-label={text.listedOnes}>
          <h2>{text.listedOnes}</h2>
          <ClubList clubs={others} />
        </section>
      )}
    </TournamentListPage>
  );
}

function ClubList({ clubs }: { clubs: ClubSummary[] }) {
  return (
    <ul class="tournament-list">
      {clubs.map(({ id, name, members, host }) => (
        <li key={id}>
          <PageLink to={`/club/${id}`}>
            <span>
              <b>{name}</b>
              <small class="muted">{text.memberCount(members)}</small>
            </span>
            {host && <small class="tag">{tournamentText.asHost}</small>}
          </PageLink>
        </li>
      ))}
    </ul>
  );
}
