import { GAMES, gameNamed, lookOf } from "../games";
import { session } from "../net/session";
import { useJson } from "../net/useJson";
import { Avatar } from "../parts/Avatar";
import { Frame } from "../parts/Frame";
import { PageLink } from "../parts/PageLink";
import { RatingValue } from "../parts/RatingValue";
import { Unfetched } from "../parts/Unfetched";
import type { Leaderboard } from "../protocol";
import { text as home } from "../text/home";
import { text } from "../text/players";
import { text as shell } from "../text/shell";
import "./players.css";

export function LeaderboardPage({ parts: [asked] }: { parts: string[] }) {
  const game = gameNamed(asked);
  const { data, trouble, retry } = useJson<Leaderboard>(`/api/leaderboards/${game}`);
  return (
    <Frame title={`${shell.leaderboard} · ${lookOf(game).title}`} class="column narrow">
      <header class="spread">
        <h1>{shell.leaderboard}</h1>
        <nav class="tabs" aria-label={text.game}>
          {GAMES.map((each) => (
            <PageLink
              key={each}
              to={`/leaderboard/${each}`}
              aria-current={each === game ? "page" : undefined}
            >
              {lookOf(each).title}
            </PageLink>
          ))}
        </nav>
      </header>
      <div class="card">
        {!data && <Unfetched hasFailed={trouble !== null} retry={retry} />}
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
    </Frame>
  );
}

function Ranking({ players }: Pick<Leaderboard, "players">) {
  const me = session.welcome.value?.player.id;
  return (
    <table class="ranking">
      <thead>
        <tr>
          {[text.rank, text.player, text.games, shell.rating].map((heading) => (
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
                {player.bot && <small class="tag">{shell.bot}</small>}
                {player.id === me && <small class="tag">{shell.you}</small>}
              </PageLink>
            </td>
            <td class="aside">{games}</td>
            <td>
              <RatingValue rating={rating} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
