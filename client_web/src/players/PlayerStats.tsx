import { useState } from "preact/hooks";
import { Button, PageLink } from "../components/buttons";
import { Icon } from "../components/Icon";
import { RatingChange, RatingValue } from "../components/player";
import { titleOf } from "../games";
import { keyOf, QUEUES, type Queue, queueNamed } from "../games/queues";
import { language } from "../i18n/language";
import { text } from "../i18n/players";
import type { PastMatch, Profile } from "../protocol";
import { RatingChart } from "./RatingChart";
import "./players.css";

const ROWS_AT_A_TIME = 10;

/** A player's ratings, and the matches that made them. */
export function PlayerStats({ profile }: { profile: Profile }) {
  const queues = QUEUES.filter((queue) => !queue.battle || profile.games[keyOf(queue)]);
  return (
    <>
      {profile.withheld && (
        <p class="warning" role="status">
          {text.withheld}
        </p>
      )}
      <div class="records">
        {queues.map((queue) => (
          <GameRecord key={keyOf(queue)} queue={queue} profile={profile} />
        ))}
      </div>
      {profile.history.length > 0 && <History matches={profile.history} />}
    </>
  );
}

function GameRecord({ queue, profile }: { queue: Queue; profile: Profile }) {
  const [key, title] = [keyOf(queue), titleOf(queue)];
  const record = profile.games[key];
  return (
    <section class="card" aria-label={title}>
      <header class="spread">
        <h2>{title}</h2>
        {record && <RatingValue rating={record.rating} />}
      </header>
      {record ? (
        <dl class="figures">
          {[
            [text.games, record.games],
            [text.wins, record.wins],
            [text.rank, record.rank ?? "–"],
          ].map(([name, figure]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
      ) : (
        <p class="muted">{text.unrated}</p>
      )}
      <RatingChart matches={profile.history.filter((match) => match.game === key)} />
    </section>
  );
}

function History({ matches }: { matches: PastMatch[] }) {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const dates = new Intl.DateTimeFormat(language.value, { dateStyle: "medium" });
  return (
    <section class="card" aria-label={text.history}>
      <h2>{text.history}</h2>
      <ol class="history">
        {matches.slice(0, shown).map((match) => (
          <li key={match.room}>
            <PageLink to={`/replay/${match.room}`} title={text.replay}>
              <b class={`outcome ${match.result}`}>{text.results[match.result]}</b>
              <span class="against">
                <bdi>{match.opponent?.name ?? text.erased}</bdi>
                <small class="muted">
                  {titleOf(queueNamed(match.game))} · {dates.format(1000 * match.at)}
                </small>
              </span>
              <span class="after">
                {match.rating} <RatingChange change={match.change} />
              </span>
              <Icon name="replay" />
            </PageLink>
          </li>
        ))}
      </ol>
      {shown < matches.length && (
        <Button press={() => setShown(shown + 3 * ROWS_AT_A_TIME)}>{text.showMore}</Button>
      )}
    </section>
  );
}
