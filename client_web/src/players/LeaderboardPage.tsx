import { PageLink } from "../components/buttons";
import { LoadStatus } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { Avatar, RatingValue } from "../components/player";
import { definitionOf, GAMES, gameNamed } from "../games";
import { text as common } from "../i18n/common";
import { text as home } from "../i18n/home";
import { text } from "../i18n/players";
import { session } from "../net/session";
import { useJson } from "../net/useJson";
import type { Leaderboard } from "../protocol";
import "./players.css";

export function LeaderboardPage({ parts: [asked] }: { parts: string[] }) {
  const game = gameNamed(asked);
  const { data, failure, retry } = useJson<Leaderboard>(`/api/leaderboards/${game}`);
  return (
    <PageLayout title={`${common.leaderboard} · ${definitionOf(game).title}`} class="column narrow">
      <header class="spread">
        <h1>{common.leaderboard}</h1>
        <nav class="tabs" aria-label={text.game}>
          {GAMES.map((each) => (
            <PageLink
              key={each}
              to={`/leaderboard/${each}`}
              aria-current={each === game ? "page" : undefined}
            >
              {definitionOf(each).title}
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
            <p>{text.howToRank}</p>
            <PageLink to={`/seek/${game}`} class="button primary">
              {home.quickMatch}
            </PageLink>
          </div>
        )}
      </div>
    </PageLayout>
  );
}

function Ranking({ players }: Pick<Leaderboard, "players">) {
  const me = session.welcome.value?.player.id;
  return (
    <table class="ranking">
      <thead>
        <tr>
          {[text.rank, text.player, text.games, common.rating].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {players.map(({ player, rating, games }, index) => (
          <tr key={player.id} class={player.id === me ? "own" : undefined}>
            <td>
              <span class="place">{index + 1}</span>
            </td>
            <td>
              <PageLink to={`/player/${player.id}`} class="name">
                <Avatar player={player} />
                <bdi>{player.name}</bdi>
                {player.bot && <small class="tag">{common.bot}</small>}
                {player.id === me && <small class="tag">{common.you}</small>}
              </PageLink>
            </td>
            <td class="muted">{games}</td>
            <td>
              <RatingValue rating={rating} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
