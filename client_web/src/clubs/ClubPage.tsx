import { useState } from "preact/hooks";
import { useTimeout } from "../browser/hooks";
import { offeredKey } from "../browser/offeredKey";
import { router } from "../browser/router";
import { PageLink } from "../components/buttons";
import { LoadStatus } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { CodeField } from "../components/playerFields";
import { StatusPage } from "../components/StatusPage";
import { text } from "../i18n/clubs";
import { text as common } from "../i18n/common";
import { errors } from "../i18n/errors";
import { guestId } from "../net/session";
import { type Fetched, useJson } from "../net/useJson";
import type { ClubPage as Club } from "../protocol";
import { NewTournament } from "../tournaments/host/HostPage";
import { savedClubInvite } from "../tournaments/saved";
import { ClubKeyOffer } from "./ClubKeyOffer";
import { Coming } from "./Coming";
import { ClubContext, useClub } from "./context";
import { listOf } from "./labels";
import { Join, Members, MembersLinks } from "./Members";
import { Season } from "./Season";
import { Settings } from "./Settings";
import { CLUB_TERMS, WeeklyPage } from "./WeeklyPage";
import "../tournaments/styles/page.css";
import "./clubs.css";

const REFRESH_MS = 20_000;
/** A tournament tells its club of a change a moment after it has made it. */
const FIRST_REFRESH_MS = 2000;

export function ClubPage({ parts: [id = "-", tab, season] }: { parts: string[] }) {
  const invite = savedClubInvite(id);
  const query = `?${new URLSearchParams({ ...(invite && { invite }), ...(season && { season }) })}`;
  const fetched = useJson<Club>(guestId.value ? `/api/clubs/${id}${query}` : null);
  const { data: club, refetch } = fetched;
  useTimeout(club ? REFRESH_MS : null, refetch, [club, fetched.failure]);
  useTimeout(FIRST_REFRESH_MS, refetch, [router.navigations.value]);
  const key = offeredKey.value;
  if (key) return <ClubKeyOffer key={key} id={id} offered={key} fetched={fetched} />;
  if (!club) return <Unavailable {...fetched} />;
  return (
    <ClubContext.Provider key={id} value={{ club, query, refetch }}>
      <Screen tab={tab} />
    </ClubContext.Provider>
  );
}

function Screen({ tab }: { tab?: string }) {
  const { club, isHost } = useClub();
  // A new club's first job is to get its members.
  const [first] = useState(isHost && club.members.length === 0 ? "members" : "season");
  if (isHost && tab === "links") return <MembersLinks />;
  if (isHost && tab === "weekly") return <WeeklyPage />;
  if (isHost && tab === "host") return <NewTournament club={club} defaults={CLUB_TERMS} />;
  const tabs = (["season", "members", "settings"] as const).slice(0, isHost ? 3 : 2);
  const shown = tabs.find((it) => it === (tab ?? first)) ?? "season";
  const Tab = { season: Season, members: Members, settings: Settings }[shown];
  return (
    <PageLayout title={club.settings.name} class="column club">
      <Heading />
      <Join />
      <Coming />
      <nav class="tabs tournament-tabs" aria-label={club.settings.name}>
        {tabs.map((it) => (
          <button
            key={it}
            type="button"
            aria-pressed={it === shown}
            onClick={() => router.rewrite(`/club/${club.id}/${it}`)}
          >
            {text.tabs[it]}
          </button>
        ))}
      </nav>
      <div class="tab-area">
        <Tab />
      </div>
    </PageLayout>
  );
}

function Heading() {
  const { club } = useClub();
  const own = club.members.find(({ member }) => member === club.member);
  return (
    <header class="tournament-heading">
      <h1>{club.settings.name}</h1>
      <p class="tournament-status">
        <b class="phase">{club.public ? text.listed : text.private}</b>
        <span>{text.memberCount(club.members.length)}</span>
        {club.hosts.length > 0 && <span>{text.hostedBy(listOf(club.hosts))}</span>}
        {own && <b>{text.youAre(own.name)}</b>}
      </p>
    </header>
  );
}

function Unavailable({ failure, retry }: Fetched<Club>) {
  const toList = (
    <PageLink to="/events" class="button">
      {common.tournaments}
    </PageLink>
  );
  if (failure === "missing") return <StatusPage title={errors.no_such_club} actions={toList} />;
  if (failure === "forbidden") {
    return (
      <StatusPage title={text.isPrivate} detail={text.needsCode} actions={toList}>
        <CodeField />
      </StatusPage>
    );
  }
  return (
    <PageLayout title={common.loading} class="status-page">
      <LoadStatus hasFailed={failure !== null} retry={retry} />
    </PageLayout>
  );
}
