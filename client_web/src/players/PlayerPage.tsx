import { offeredKey } from "../browser/offeredKey";
import { session } from "../net/session";
import { useJson } from "../net/useJson";
import { Avatar } from "../parts/Avatar";
import { Frame } from "../parts/Frame";
import { NameField } from "../parts/NameField";
import { Unfetched } from "../parts/Unfetched";
import type { Profile } from "../protocol";
import { text } from "../text/players";
import { text as shell } from "../text/shell";
import { StreamPanel } from "../watch/stream/StreamPanel";
import { Devices } from "./Devices";
import { KeyOffer } from "./KeyOffer";
import { Record } from "./Record";

export function PlayerPage({ parts: [id = "-"] }: { parts: string[] }) {
  const { data, trouble, retry } = useJson<Profile>(`/api/players/${id}`);
  const title = data?.player.name ?? (trouble === "missing" ? text.noSuchPlayer : text.player);
  return (
    <Frame title={title} class="column narrow">
      <header class="portrait">
        {data && <Avatar player={data.player} />}
        <h1>
          <bdi>{title}</bdi>
        </h1>
        {data?.player.bot && <small class="tag">{shell.bot}</small>}
      </header>
      {data && <Record key={id} profile={data} />}
      {!data && trouble !== "missing" && <Unfetched hasFailed={trouble !== null} retry={retry} />}
    </Frame>
  );
}

export function MePage() {
  const key = offeredKey.value;
  return key ? <KeyOffer key={key} offered={key} /> : <OwnProfile />;
}

function OwnProfile() {
  const id = session.welcome.value?.player.id;
  const { data, trouble, retry } = useJson<Profile>(id ? `/api/players/${id}` : null);
  return (
    <Frame title={shell.me} class="column narrow">
      <header class="spread">
        <h1>{shell.me}</h1>
        <NameField />
      </header>
      {data ? <Record profile={data} /> : <Unfetched hasFailed={trouble !== null} retry={retry} />}
      <Devices key={id} />
      <StreamPanel key={`stream ${id}`} />
    </Frame>
  );
}
