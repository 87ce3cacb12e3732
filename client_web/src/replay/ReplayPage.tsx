import { useState } from "preact/hooks";
import { lookOf } from "../games";
import { publicLink } from "../net/links";
import { useJson } from "../net/useJson";
import { Frame } from "../parts/Frame";
import { Icon } from "../parts/Icon";
import { Proof } from "../parts/Proof";
import { ShareLink } from "../parts/ShareLink";
import type { ReplayPlayback } from "../protocol";
import { text } from "../text/replay";
import { text as result } from "../text/result";
import { text as watch } from "../text/watch";
import { billing } from "../watch/contest";
import { Cinema } from "./Cinema";
import { Ghosts } from "./Ghosts";
import { NoReplay } from "./NoReplay";
import { OpenFile } from "./OpenFile";
import { seatsIn } from "./record";
import "./replay.css";

/** /replay/ID, or /replay to open a file. */
export function ReplayPage({ parts: [id] }: { parts: string[] }) {
  const fetched = useJson<ReplayPlayback>(id ? `/api/replays/${id}/playback` : null);
  if (!id) return <OpenFile />;
  if (fetched.trouble === "too_large") return <TooLong id={id} />;
  return fetched.data ? <Shown key={id} id={id} {...fetched.data} /> : <NoReplay {...fetched} />;
}

function Shown({ id, replay, games }: { id: string } & ReplayPlayback) {
  const [number, choose] = useState(0);
  const { rules, first_to } = replay.settings;
  const look = lookOf(rules.game);
  const title = billing(seatsIn(replay));
  const game = games[number];
  const facts = [look.title, look.goal(rules), first_to > 1 && watch.firstTo(first_to)];
  return (
    <Frame title={`${text.replay} · ${title}`} class="column replay">
      <div class={game ? "first-screen full" : "first-screen"}>
        <header class="spread">
          <div>
            <h1>{title}</h1>
            <p class="aside">{facts.filter(Boolean).join(" · ")}</p>
          </div>
          {games.length > 1 && (
            <fieldset class="tabs game-tabs" aria-label={text.games}>
              {games.map((_, each) => (
                <button
                  key={each}
                  type="button"
                  aria-pressed={each === number}
                  onClick={() => choose(each)}
                >
                  {watch.game(each + 1)}
                </button>
              ))}
            </fieldset>
          )}
        </header>
        {replay.room !== id && <p class="warning">{text.fromFile}</p>}
        {game ? (
          <Cinema
            replay={replay}
            number={number}
            game={game}
            goOn={number + 1 < games.length ? () => choose(number + 1) : null}
          />
        ) : (
          <p class="warning">{result.ended}</p>
        )}
      </div>
      {game && <p class="aside key-help">{text.keys}</p>}
      <div class="replay-cards">
        <div class="column">
          {game && <Ghosts key={number} id={id} replay={replay} number={number} />}
          <section class="card" aria-labelledby="keep">
            <h2 id="keep">{text.keep}</h2>
            <ShareLink label={text.replayLink} link={publicLink(`/replay/${id}`)} />
            <div class="actions">
              <Download id={id} />
            </div>
          </section>
        </div>
        <section class="card" aria-labelledby="proof">
          <h2 id="proof">{result.fair}</h2>
          <Proof id={id} games={replay.games} isChosen={replay.chosen_seed} />
        </section>
      </div>
    </Frame>
  );
}

function TooLong({ id }: { id: string }) {
  return (
    <Frame title={text.replay} class="door">
      <div class="card">
        <h1>{text.tooLong}</h1>
        <div class="actions">
          <Download id={id} />
        </div>
      </div>
    </Frame>
  );
}

function Download({ id }: { id: string }) {
  return (
    <a class="button" href={`/api/replays/${id}`} download={`tilerace-${id}.json`}>
      <Icon name="download" />
      {text.download}
    </a>
  );
}
