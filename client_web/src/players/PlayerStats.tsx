import type { ComponentChildren } from "preact";
import { RatingValue } from "../components/player";
import { titleOf } from "../games";
import { keyOf, QUEUES, type Queue } from "../games/queues";
import { text } from "../i18n/players";
import { useJson } from "../net/useJson";
import type { Profile, Rivalries } from "../protocol";
import { History, OwnRivalry, Rivals } from "./History";
import { RatingChart } from "./RatingChart";
import "./players.css";

/** A player's ratings, then any `notes` on them, their rivals and their matches. */
export function PlayerStats({ profile, notes }: { profile: Profile; notes?: ComponentChildren }) {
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
      {notes}
      {/* A withheld match that has been counted makes these load again. */}
      <Matches key={`${profile.player.id} ${profile.history[0]?.room}`} id={profile.player.id} />
    </>
  );
}

function Matches({ id }: { id: string }) {
  const { data, failure } = useJson<Rivalries>(`/api/players/${id}/rivals`);
  // Or the rivals would push the history down as they arrive.
  if (!data && !failure) return null;
  return (
    <>
      {data?.own && <OwnRivalry rivalry={data.own} />}
      {data && data.rivals.length > 0 && <Rivals rivals={data.rivals} />}
      <History id={id} />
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
