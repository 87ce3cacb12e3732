import { PageLink } from "../../components/buttons";
import { Icon } from "../../components/Icon";
import { Avatar } from "../../components/player";
import { definitionOf } from "../../games";
import { text as common } from "../../i18n/common";
import { text } from "../../i18n/daily";
import { raceTime } from "../../i18n/units";
import { guestId, session } from "../../net/session";
import type { DailyBoard, DailyLeader } from "../../protocol";

export function Leaders({ board }: { board: DailyBoard }) {
  const { game, leaders, players, seed } = board;
  return (
    <section class="card" aria-label={common.leaderboard}>
      <header class="spread">
        <h2>{common.leaderboard}</h2>
        {players > 0 && <span class="muted">{text.players(players)}</span>}
      </header>
      {leaders.length === 0 ? (
        <p class="muted">{seed === null ? text.nobodyYet : text.nobody}</p>
      ) : (
        <ol class="leaders">
          {[...leaders, ...ownRowBelow(board)].map((leader) => (
            <Row key={leader.player.id} game={game} {...leader} />
          ))}
        </ol>
      )}
    </section>
  );
}

/** For a player whose place is not among the listed ones. */
function ownRowBelow({ leaders, own, seed }: DailyBoard): DailyLeader[] {
  const player = session.welcome.value?.player;
  if (!player || !own?.run || !own.place) return [];
  if (leaders.some((leader) => leader.player.id === player.id)) return [];
  return [{ place: own.place, player, run: own.run, replay: seed === null ? null : own.room }];
}

function Row({ game, place, player, run, replay }: DailyLeader & { game: string }) {
  const isMe = player.id === guestId.value;
  return (
    <li class={isMe ? "own" : undefined}>
      <b class="leader-place" data-place={place}>
        {place}
      </b>
      <PageLink to={`/player/${player.id}`} class="name">
        <Avatar player={player} />
        <bdi>{player.name}</bdi>
        {isMe && <small class="tag">{common.you}</small>}
      </PageLink>
      <span class="leader-run">
        <b>{definitionOf(game).score(run.score)}</b> <small>{raceTime(run.ms)}</small>
      </span>
      {replay && (
        <PageLink to={`/replay/${replay}`} class="icon-button" title={text.replayOf(player.name)}>
          <Icon name="replay" />
        </PageLink>
      )}
    </li>
  );
}
