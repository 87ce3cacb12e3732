import { PageLink } from "../components/buttons";
import { LoadStatus } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { RatingValue } from "../components/player";
import { PlayerRow, RankTable } from "../components/RankTable";
import { titleOf } from "../games";
import { keyOf, QUEUES, queueNamed, seekPath } from "../games/queues";
import { text as common } from "../i18n/common";
import { text as home } from "../i18n/home";
import { text } from "../i18n/players";
import { nameOf } from "../i18n/settings";
import { useJson } from "../net/useJson";
import type { Leaderboard } from "../protocol";
import "./players.css";

export function LeaderboardPage({ parts: [asked] }: { parts: string[] }) {
  const queue = queueNamed(asked);
  const { data, failure, retry } = useJson<Leaderboard>(`/api/leaderboards/${keyOf(queue)}`);
  return (
    <PageLayout title={`${common.leaderboard} · ${titleOf(queue)}`} class="column narrow">
      <header class="spread">
        <h1>{common.leaderboard}</h1>
        <nav class="tabs queues" aria-label={text.game}>
          {QUEUES.map((each) => (
            <PageLink
              key={keyOf(each)}
              to={`/leaderboard/${keyOf(each)}`}
              aria-current={keyOf(each) === keyOf(queue) ? "page" : undefined}
            >
              {titleOf(each)}
            </PageLink>
          ))}
        </nav>
      </header>
      <div class="card">
        {!data && <LoadStatus hasFailed={failure !== null} retry={retry} />}
        {data && data.players.length > 0 && <Ranking players={data.players} />}
        {data && (
          <div class="empty">
            {data.players.length === 0 && <h2>{text.nobodyRanked}</h2>}
            <p>{queue.battle ? text.howToRankInBattle : text.howToRank}</p>
            <PageLink to={seekPath(queue)} class="button primary">
              {queue.battle ? nameOf("battle") : home.quickMatch}
            </PageLink>
          </div>
        )}
      </div>
    </PageLayout>
  );
}

function Ranking({ players }: Pick<Leaderboard, "players">) {
  const headings = [text.games, common.rating].map((heading) => (
    <th key={heading} scope="col">
      {heading}
    </th>
  ));
  return (
    <RankTable label={common.leaderboard} class="ranking" headings={headings}>
      {players.map(({ player, rating, games }, index) => (
        <PlayerRow key={player.id} rank={index + 1} player={player}>
          <td>{games}</td>
          <td class="tally">
            <RatingValue rating={rating} />
          </td>
        </PlayerRow>
      ))}
    </RankTable>
  );
}
