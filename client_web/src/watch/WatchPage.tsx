import { useLayoutEffect, useState } from "preact/hooks";
import { useJson } from "../net/useJson";
import { Button } from "../parts/Button";
import { Frame } from "../parts/Frame";
import { Icon } from "../parts/Icon";
import { PageLink } from "../parts/PageLink";
import type { LiveMatch } from "../protocol";
import { nameOf } from "../text/settings";
import { text as shell } from "../text/shell";
import { text } from "../text/watch";
import { Audience } from "./Audience";
import { LineUp } from "./LineUp";
import { LiveView } from "./LiveView";
import { Placard } from "./Placard";
import { useIsSpent, useWatched } from "./useWatched";
import "./watch.css";

const MOST_NAMES = 4;

export function WatchPage() {
  const { data, trouble } = useJson<{ matches: LiveMatch[] }>("/api/live", "polled");
  const matches = data?.matches ?? [];
  const { featured, table, next } = useFeatured(matches);
  // A player's next match, and their rating in it, would tell how the featured one ended.
  const others = matches.filter((match) => !featured || !sharePlayers(match, featured));
  return (
    <Frame title={shell.watch} class="column">
      <header class="spread">
        <h1>{shell.watch}</h1>
        <PageLink to="/replay" class="button small">
          {text.openReplay}
        </PageLink>
      </header>
      {featured && (
        <section class="featured" aria-label={text.featured}>
          {table ? (
            <LiveView
              key={table.id}
              table={table}
              before={
                <>
                  <PageLink to={`/room/${table.id}`} class="button small">
                    <Icon name="expand" />
                    <span>{text.openRoom}</span>
                  </PageLink>
                  {next && (
                    <Button look="small" press={next}>
                      <Icon name="next" />
                      <span>{text.nextMatch}</span>
                    </Button>
                  )}
                </>
              }
            />
          ) : (
            <Placard title={shell.joining} />
          )}
        </section>
      )}
      {!data && (
        <p class="empty aside" role="status">
          {trouble ? shell.reconnecting : shell.loading}
        </p>
      )}
      {data && !featured && <NothingOn />}
      {others.length > 0 && (
        <section class="column" aria-labelledby="in-play">
          <h2 id="in-play">{featured ? text.alsoInPlay : text.inPlay}</h2>
          <ul class="matches">
            {others.map((match) => (
              <Listed key={match.room} match={match} />
            ))}
          </ul>
        </section>
      )}
    </Frame>
  );
}

function sharePlayers(one: LiveMatch, other: LiveMatch): boolean {
  const guests = one.seats.filter(({ level, ghost }) => level === null && !ghost);
  const isShared = (id: string) => other.seats.some(({ player }) => player.id === id);
  return one.room === other.room || guests.some(({ player }) => isShared(player.id));
}

/** The server lists the best match first. One stays on until its result has been seen. */
function useFeatured(matches: readonly LiveMatch[]) {
  const [featured, feature] = useState<LiveMatch | null>(null);
  const [spent] = useState(() => new Set<string>());
  const table = useWatched(featured?.room ?? null);
  const isSpent = useIsSpent(table);
  const fresh = matches.filter(({ room }) => !spent.has(room));
  useLayoutEffect(() => {
    if (featured && !isSpent) return;
    if (featured) spent.add(featured.room);
    feature(fresh.find(({ room }) => room !== featured?.room) ?? null);
  }, [isSpent, table, matches]);
  const following =
    fresh[(fresh.findIndex(({ room }) => room === featured?.room) + 1) % fresh.length];
  const hasNext = following && following.room !== featured?.room;
  return { featured, table, next: hasNext ? () => feature(following) : null };
}

function Listed({ match }: { match: LiveMatch }) {
  const { room, game, preset, seats, rated, event } = match;
  const more = seats.length > MOST_NAMES ? seats.length - MOST_NAMES + 1 : 0;
  const kind = event ? text.tournament : rated ? text.rated : null;
  return (
    <li>
      <PageLink to={`/room/${room}`} class="card">
        <div class="spread">
          <span>
            <b>{nameOf(game)}</b>{" "}
            <span class="aside">
              {[preset ? nameOf(preset) : text.custom, kind].filter(Boolean).join(" · ")}
            </span>
          </span>
          <Audience watchers={match.watchers} delayS={match.delay_s} />
        </div>
        <LineUp seats={seats.slice(0, seats.length - more)} />
        {more > 0 && <small class="aside">{text.morePlayers(more)}</small>}
      </PageLink>
    </li>
  );
}

function NothingOn() {
  return (
    <section class="card nothing-on">
      <Icon name="eye" />
      <h2>{text.nothingOn}</h2>
      <p class="aside">{text.nothingOnWhy}</p>
      <PageLink to="/" class="button primary">
        {text.playInstead}
      </PageLink>
    </section>
  );
}
