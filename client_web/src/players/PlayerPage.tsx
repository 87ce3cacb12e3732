import { DeviceLinkOffer } from "../account/deviceLink";
import { offeredKey } from "../browser/offeredKey";
import { PageLink } from "../components/buttons";
import { LoadStatus } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { Avatar } from "../components/player";
import { NameField } from "../components/playerFields";
import { Standing } from "../fairplay/Standing";
import { text as common } from "../i18n/common";
import { text } from "../i18n/players";
import { session } from "../net/session";
import { useProfile } from "../state/hooks";
import { StreamPanel } from "../watch/stream/StreamPanel";
import { PlayerStats } from "./PlayerStats";

export function PlayerPage({ parts: [id = "-"] }: { parts: string[] }) {
  const { data, failure, retry } = useProfile(id);
  const title = data?.player.name ?? (failure === "missing" ? text.noSuchPlayer : text.player);
  return (
    <PageLayout title={title} class="column narrow">
      <header class="profile-header">
        {data && <Avatar player={data.player} />}
        <h1>
          <bdi>{title}</bdi>
        </h1>
        {data?.player.bot && <small class="tag">{common.bot}</small>}
      </header>
      {data && <PlayerStats key={id} profile={data} />}
      {!data && failure !== "missing" && <LoadStatus hasFailed={failure !== null} retry={retry} />}
    </PageLayout>
  );
}

export function MePage() {
  const key = offeredKey.value;
  return key ? <DeviceLinkOffer key={key} offered={key} /> : <OwnProfile />;
}

function OwnProfile() {
  const id = session.welcome.value?.player.id;
  const { data, failure, retry } = useProfile(id);
  return (
    <PageLayout title={common.me} class="column narrow">
      <header class="spread">
        <div class="actions">
          <h1>{common.me}</h1>
          <PageLink to="/me/account" class="button small">
            {common.account}
          </PageLink>
        </div>
        <NameField />
      </header>
      {data ? (
        <PlayerStats profile={data} notes={<Standing key={id} profile={data} />} />
      ) : (
        <LoadStatus hasFailed={failure !== null} retry={retry} />
      )}
      <StreamPanel key={`stream ${id} ${session.welcome.value?.revocations}`} />
    </PageLayout>
  );
}
