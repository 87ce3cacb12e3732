import { offeredKey } from "../browser/offeredKey";
import { Heading } from "../events/Heading";
import { KeyOffer } from "../events/KeyOffer";
import { Programme } from "../events/Programme";
import { Sharing } from "../events/Sharing";
import { SceneContext, useFollowing, useScene } from "../events/scene";
import { Podium } from "../events/views/Podium";
import { YourPart } from "../events/YourPart";
import { HostBar } from "../hosting/HostBar";
import { Frame } from "../parts/Frame";
import { lazyPage } from "../parts/lazyPage";
import { PageLink } from "../parts/PageLink";
import { errors } from "../text/errors";
import { text } from "../text/event";
import { text as shell } from "../text/shell";
import "../events/styles/page.css";

const Projector = lazyPage(
  async () => (await import("../events/shows/Projector")).Projector,
  "bare",
);
const EditPage = lazyPage(async () => (await import("../hosting/HostPage")).EditPage);
const LinkSheet = lazyPage(async () => (await import("../hosting/LinkSheet")).LinkSheet);

export function EventPage({ parts: [id = "-", ...place] }: { parts: string[] }) {
  const following = useFollowing(id);
  const [event, you] = [following?.event.value, following?.you.value ?? null];
  if (following?.isGone.value) return <Absent words={errors.no_such_event} />;
  if (!following || !event || !(you || event.closed)) return <Absent words={shell.loading} />;
  return (
    <SceneContext.Provider key={id} value={{ following, event, you }}>
      <Screen place={place} />
    </SceneContext.Provider>
  );
}

function Screen({ place }: { place: string[] }) {
  const { event, isHost } = useScene();
  const key = offeredKey.value;
  if (key && !event.closed) return <KeyOffer key={key} offered={key} />;
  if (place[0] === "projector") return <Projector />;
  if (place[0] === "edit" && isHost) return <EditPage />;
  if (place[0] === "links" && isHost) return <LinkSheet />;
  return (
    <Frame title={event.terms.name} class="column event">
      <Heading />
      {event.phase === "finished" && <Podium leaders={event.leaders} />}
      <YourPart />
      {isHost && <HostBar />}
      <Programme place={place} />
      <Sharing />
    </Frame>
  );
}

function Absent({ words }: { words: string }) {
  return (
    <Frame title={words} class="door">
      <div class="card">
        <h1 aria-live="polite">{words}</h1>
        <div class="actions">
          <PageLink to="/events" class="button">
            {text.all}
          </PageLink>
        </div>
      </div>
    </Frame>
  );
}
