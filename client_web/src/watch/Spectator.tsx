import { useState } from "preact/hooks";
import { PageLink } from "../components/buttons";
import { Bubbles } from "../components/Emotes";
import { Icon } from "../components/Icon";
import { Brand } from "../components/PageLayout";
import { ShareLink } from "../components/sharing";
import { text as result } from "../i18n/result";
import { text } from "../i18n/watch";
import { publicLink } from "../net/links";
import { Result } from "../race/Result";
import type { RoomStore } from "../state/roomStore";
import { playersTitle } from "./gameView";
import { LiveView } from "./LiveView";
import { StreamLink } from "./stream/StreamLink";

/** The whole screen of someone in a room who has no seat. */
export function Spectator({ store }: { store: RoomStore }) {
  const { room } = store.replica.value;
  return (
    <main class="spectator">
      {room.phase !== "finished" && <h1 class="sr-only">{playersTitle(room.seats)}</h1>}
      <LiveView
        key={room.id}
        store={store}
        before={
          <>
            <Brand />
            {room.event && (
              <PageLink
                to={`/event/${room.event}`}
                class="icon-button"
                title={result.backToTournament}
              >
                <Icon name="cup" />
              </PageLink>
            )}
          </>
        }
        after={!room.closed && <Share room={room.id} />}
        result={<Result store={store} />}
      />
      <Bubbles store={store} />
    </main>
  );
}

function Share({ room }: { room: string }) {
  const [isOpen, setOpen] = useState(false);
  const closeOnEscape = ({ key, currentTarget }: KeyboardEvent) => {
    if (key !== "Escape") return;
    setOpen(false);
    (currentTarget as HTMLElement).querySelector("summary")?.focus();
  };
  return (
    <details
      class="share"
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
      onKeyDown={closeOnEscape}
    >
      <summary class="icon-button" aria-label={text.share}>
        <Icon name="share" />
      </summary>
      {isOpen && (
        <div class="card">
          <ShareLink label={text.watchLink} link={publicLink(`/room/${room}`)} />
          <StreamLink path={`/stream/room/${room}`} />
        </div>
      )}
    </details>
  );
}
