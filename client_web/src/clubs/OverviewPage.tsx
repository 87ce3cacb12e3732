import { PageLink } from "../components/buttons";
import { PageLayout } from "../components/PageLayout";
import { CodeField } from "../components/playerFields";
import { text } from "../i18n/clubs";
import { text as common } from "../i18n/common";
import { text as tournamentText } from "../i18n/tournament";
import { guestId } from "../net/session";
import { useJson } from "../net/useJson";
import type { ClubOverview, ClubSummary } from "../protocol";
import { ListLink, OwnTournamentList, PublicTournamentList } from "../tournaments/lists";

/** /events: the guest's own clubs and tournaments, and then the public ones. */
export function OverviewPage() {
  const { data } = useJson<ClubOverview>(guestId.value ? "/api/clubs" : null);
  const own = data?.own ?? [];
  const others = data?.listed.filter(({ id }) => !own.some((it) => it.id === id)) ?? [];
  const title = own.length > 0 ? text.yours : text.clubs;
  return (
    <PageLayout title={common.tournaments} class="column narrow">
      <h1>{common.tournaments}</h1>
      <section class="card tournament-pitch">
        <div>
          <p>{tournamentText.pitch}</p>
          <PageLink to="/host" class="button primary">
            {tournamentText.host}
          </PageLink>
        </div>
        <CodeField />
      </section>
      <section class="card" aria-label={title}>
        <div class="spread">
          <h2>{title}</h2>
          <PageLink to="/clubs/new" class="button small">
            {text.found}
          </PageLink>
        </div>
        {own.length > 0 ? <ClubList clubs={own} /> : <p class="muted">{text.pitch}</p>}
      </section>
      <OwnTournamentList />
      <PublicTournamentList />
      {others.length > 0 && (
        <section class="card" aria-label={text.listedOnes}>
          <h2>{text.listedOnes}</h2>
          <ClubList clubs={others} />
        </section>
      )}
    </PageLayout>
  );
}

function ClubList({ clubs }: { clubs: ClubSummary[] }) {
  return (
    <ul class="tournament-list">
      {clubs.map(({ id, name, members, host }) => (
        <li key={id}>
          <ListLink to={`/club/${id}`} name={name} detail={text.memberCount(members)}>
            {host && <small class="tag">{tournamentText.asHost}</small>}
          </ListLink>
        </li>
      ))}
    </ul>
  );
}
