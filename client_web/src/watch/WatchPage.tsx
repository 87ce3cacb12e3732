import { useLayoutEffect, useState } from "preact/hooks";
import { Button, PageLink } from "../components/buttons";
import { Icon } from "../components/Icon";
import { PageLayout } from "../components/PageLayout";
import { titleOf } from "../games";
import { text as common } from "../i18n/common";
import { nameOf } from "../i18n/settings";
import { text } from "../i18n/watch";
import { Projector } from "../mass/Projector";
import { isLarge } from "../model/replica";
import { useJson } from "../net/useJson";
import type { LiveMatch } from "../protocol";
import { useWatchedRoom } from "../state/hooks";
import { PlayerList, StatusCard } from "./cards";
import { useIsDone } from "./hooks";
import { LiveView, ViewerInfo } from "./LiveView";
import { teamsOf } from "./lead";
import "./watch.css";

const MOST_NAMES = 4;

export function WatchPage() {
  const { data, failure } = useJson<{ matches: LiveMatch[] }>("/api/live", "polled");
  const matches = data?.matches ?? [];
  const { featured, store, next } = useFeatured(matches);
  const View = store && isLarge(store.replica.value.room.settings) ? Projector : LiveView;
  const others = matches.filter(({ room }) => room !== featured?.room);
  return (
    <PageLayout title={common.watch} class="column">
      <header class="spread">
        <h1>{common.watch}</h1>
        <PageLink to="/replay" class="button small">
          {text.openReplay}
        </PageLink>
      </header>
      {featured && (
        <section class="featured" aria-label={text.featured}>
          {store ? (
            <View
              key={store.id}
              store={store}
              before={
                <>
                  <PageLink to={`/room/${store.id}`} class="button small">
                    <Icon name="expand" />
                    <span>{text.openRoom}</span>
                  </PageLink>
                  {next && (
                    <Button variant="small" press={next}>
                      <Icon name="next" />
                      <span>{text.nextMatch}</span>
                    </Button>
                  )}
                </>
              }
            />
          ) : (
            <StatusCard title={common.joining} />
          )}
        </section>
      )}
      {!data && (
        <p class="empty muted" role="status">
          {failure ? common.reconnecting : common.loading}
        </p>
      )}
      {data && !featured && <NoMatches />}
      {others.length > 0 && (
        <section class="column" aria-labelledby="in-play">
          <h2 id="in-play">{featured ? text.alsoInPlay : text.inPlay}</h2>
          <ul class="matches">
            {others.map((match) => (
              <MatchItem key={match.room} match={match} />
            ))}
          </ul>
        </section>
      )}
    </PageLayout>
  );
}

/** The server lists the best match first. A featured match stays until its result is shown. */
function useFeatured(matches: readonly LiveMatch[]) {
  const [featured, feature] = useState<LiveMatch | null>(null);
  const [shown] = useState(() => new Set<string>());
  const store = useWatchedRoom(featured?.room ?? null);
  const isRoomDone = useIsDone(store);
  const unshown = matches.filter(({ room }) => !shown.has(room));
  useLayoutEffect(() => {
    if (featured && !isRoomDone) return;
    if (featured) shown.add(featured.room);
    feature(unshown.find(({ room }) => room !== featured?.room) ?? null);
  }, [isRoomDone, store, matches]);
  const upcoming =
    unshown[(unshown.findIndex(({ room }) => room === featured?.room) + 1) % unshown.length];
  const hasNext = upcoming && upcoming.room !== featured?.room;
  return { featured, store, next: hasNext ? () => feature(upcoming) : null };
}

function MatchItem({ match }: { match: LiveMatch }) {
  const { room, game, battle, preset, seats, rated, event: tournament } = match;
  const players = match.players ?? seats.length;
  const more = players > MOST_NAMES ? players - MOST_NAMES + 1 : 0;
  const perTeam = teamsOf(seats).length / 2;
  const details = [
    // The title says that it is a battle.
    preset ? !battle && nameOf(preset) : text.custom,
    perTeam > 0 && text.versus(`${perTeam}`, `${perTeam}`),
    tournament ? text.tournament : rated && text.rated,
  ];
  return (
    <li>
      <PageLink to={`/room/${room}`} class="card">
        <div class="spread">
          <span>
            <b>{battle ? titleOf(match) : nameOf(game)}</b>{" "}
            <span class="muted">{details.filter(Boolean).join(" · ")}</span>
          </span>
          <ViewerInfo watchers={match.watchers} delayS={match.delay_s} />
        </div>
        <PlayerList seats={seats} most={players - more} />
        {more > 0 && <small class="muted">{common.andMore(more)}</small>}
      </PageLink>
    </li>
  );
}

function NoMatches() {
  return (
    <section class="card no-matches">
      <Icon name="eye" />
      <h2>{text.nothingOn}</h2>
      <p class="muted">{text.nothingOnWhy}</p>
      <PageLink to="/" class="button primary">
        {text.playInstead}
      </PageLink>
    </section>
  );
}
