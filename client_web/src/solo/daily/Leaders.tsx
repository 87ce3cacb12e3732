import { PageLink } from "../../components/buttons";
import { Icon } from "../../components/Icon";
import { PlayerRow, RankTable } from "../../components/RankTable";
import { definitionOf } from "../../games";
import { text as common } from "../../i18n/common";
import { text } from "../../i18n/daily";
import { text as history } from "../../i18n/history";
import { raceTime } from "../../i18n/units";
import { session } from "../../net/session";
import type { DailyBoard, DailyLeader } from "../../protocol";

export function Leaders({ board }: { board: DailyBoard }) {
  const { game, leaders, players, seed } = board;
  return (
    <section class="card" aria-label={common.leaderboard}>
      <header class="spread">
        <h2>{common.leaderboard}</h2>
        {players > 0 && <span class="muted">{common.players(players)}</span>}
      </header>
      {leaders.length === 0 ? (
        <p class="muted">{seed === null ? text.nobodyYet : text.nobody}</p>
      ) : (
        <RankTable
          label={common.leaderboard}
          class="leaders"
          headings={
            <>
              <th scope="col">{text.firstTries}</th>
              {seed !== null && <th scope="col">{history.replay}</th>}
            </>
          }
        >
          {[...leaders, ...ownRowBelow(board)].map((leader) => (
            <Row key={leader.player.id} game={game} {...leader} />
          ))}
        </RankTable>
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
  return (
    <PlayerRow rank={place} player={player}>
      <td class="tally">
        <b>{definitionOf(game).score(run.score)}</b> <small>{raceTime(run.ms)}</small>
      </td>
      {replay && (
        <td>
          <PageLink to={`/replay/${replay}`} class="icon-button" title={text.replayOf(player.name)}>
            <Icon name="replay" />
          </PageLink>
        </td>
      )}
    </PlayerRow>
  );
}
