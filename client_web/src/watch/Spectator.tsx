import { useState } from "preact/hooks";
import { publicLink } from "../net/links";
import { Brand } from "../parts/Brand";
import { Bubbles } from "../parts/Emotes";
import { Icon } from "../parts/Icon";
import { PageLink } from "../parts/PageLink";
import { ShareLink } from "../parts/ShareLink";
import { Result } from "../race/Result";
import type { Table } from "../state/table";
import { text as result } from "../text/result";
import { text } from "../text/watch";
import { billing } from "./contest";
import { LiveView } from "./LiveView";
import { StreamLink } from "./stream/StreamLink";

/** The whole screen of someone in a room who has no seat. */
export function Spectator({ table }: { table: Table }) {
  const { room } = table.mirror.value;
  return (
    <main class="spectator">
      {room.phase !== "finished" && <h1 class="spoken">{billing(room.seats)}</h1>}
      <LiveView
        key={room.id}
        table={table}
        before={
          <>
            <Brand />
            {room.event && (
              <PageLink to={`/event/${room.event}`} class="icon-button" title={result.backToEvent}>
                <Icon name="cup" />
              </PageLink>
            )}
          </>
        }
        after={!room.closed && <Share room={room.id} />}
        result={<Result table={table} />}
      />
      <Bubbles table={table} />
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
