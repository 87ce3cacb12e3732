import { offeredKey } from "../browser/offeredKey";
import { PageLink } from "../components/buttons";
import { lazyPage } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { text as common } from "../i18n/common";
import { errors } from "../i18n/errors";
import { text } from "../i18n/tournament";
import { TournamentContext, useSubscription, useTournament } from "../tournaments/context";
import { EntrantPanel } from "../tournaments/EntrantPanel";
import { Heading } from "../tournaments/Heading";
import { HostBar, RunAgainLink } from "../tournaments/host/HostBar";
import { PlayControls } from "../tournaments/host/PlayControls";
import { KeyOffer } from "../tournaments/KeyOffer";
import { Sharing } from "../tournaments/Sharing";
import { TournamentTabs } from "../tournaments/TournamentTabs";
import { Podium } from "../tournaments/views/Podium";
import "../tournaments/styles/page.css";

const Projector = lazyPage(
  async () => (await import("../tournaments/display/ProjectorView")).ProjectorView,
  "bare",
);
const EditPage = lazyPage(async () => (await import("../tournaments/host/EditPage")).EditPage);
const LinkSheet = lazyPage(async () => (await import("../tournaments/host/LinkSheet")).LinkSheet);

export function TournamentPage({ parts: [id = "-", ...tabPath] }: { parts: string[] }) {
  const subscription = useSubscription(id);
  const [tournament, you] = [subscription?.tournament.value, subscription?.you.value ?? null];
  if (subscription?.isGone.value) return <StatusPage words={errors.no_such_event} />;
  if (!subscription || !tournament || !(you || tournament.closed))
    return <StatusPage words={common.loading} />;
  return (
    <TournamentContext.Provider key={id} value={{ subscription, tournament, you }}>
      <Screen tabPath={tabPath} />
    </TournamentContext.Provider>
  );
}

function Screen({ tabPath }: { tabPath: string[] }) {
  const { tournament, isHost, subscription } = useTournament();
  const key = offeredKey.value;
  if (key && !tournament.closed) return <KeyOffer key={key} offered={key} />;
  if (tabPath[0] === "projector") {
    return (
      <Projector controls={isHost && tournament.format.kind === "heats" && <PlayControls />} />
    );
  }
  if (tabPath[0] === "edit" && isHost) return <EditPage />;
  if (tabPath[0] === "links" && isHost) return <LinkSheet />;
  return (
    <PageLayout title={tournament.terms.name} class="column tournament">
      <Heading />
      {tournament.phase === "finished" && <Podium leaders={tournament.leaders} />}
      <EntrantPanel />
      {isHost && <HostBar />}
      {subscription.hasHosted.value && (
        <div>
          <RunAgainLink />
        </div>
      )}
      <TournamentTabs tabPath={tabPath} />
      <Sharing />
    </PageLayout>
  );
}

function StatusPage({ words }: { words: string }) {
  return (
    <PageLayout title={words} class="status-page">
      <div class="card">
        <h1 aria-live="polite">{words}</h1>
        <div class="actions">
          <PageLink to="/events" class="button">
            {text.all}
          </PageLink>
        </div>
      </div>
    </PageLayout>
  );
}
