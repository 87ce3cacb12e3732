import { useState } from "preact/hooks";
import { router } from "../browser/router";
import { saveFile } from "../browser/saveFile";
import { Button, PageLink } from "../components/buttons";
import { Icon } from "../components/Icon";
import { LoadStatus } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { Proof } from "../components/Proof";
import { StatusPage } from "../components/StatusPage";
import { ShareLink } from "../components/sharing";
import { ReportIfOwn } from "../fairplay/Report";
import { definitionOf, titleOf } from "../games";
import { explainMatch } from "../i18n/explanation";
import { text } from "../i18n/replay";
import { text as result } from "../i18n/result";
import { text as watch } from "../i18n/watch";
import { publicLink } from "../net/links";
import type { Replay, ReplayPlayback } from "../protocol";
import { newsOf, useTournamentMatch } from "../state/tournamentMatch";
import { GameTabs, indexIn } from "./GameTabs";
import { Ghosts } from "./Ghosts";
import { NoReplay } from "./NoReplay";
import { OpenFile } from "./OpenFile";
import { Picker, usePicked } from "./Picker";
import { ReplayViewer } from "./ReplayViewer";
import { playedMatch, titleIn } from "./replayView";
import { usePlayback, useReplay } from "./useReplay";
import "./replay.css";

/** /replay/ID, or /replay to open a file. */
export function ReplayPage({ parts: [id] }: { parts: string[] }) {
  const fetched = usePlayback(id);
  if (!id) return <OpenFile />;
  if (fetched.failure === "too_large") return <TooLong id={id} />;
  return fetched.data ? (
    <LoadedReplay key={id} id={id} {...fetched.data} />
  ) : (
    <NoReplay {...fetched} />
  );
}

function LoadedReplay({ id, ...playback }: { id: string } & ReplayPlayback) {
  const { replay, games, event } = playback;
  const [number, setNumber] = useState(() => indexIn(location.search, "game", games.length) ?? 0);
  const { picked, pick, shown, fetched } = usePicked(id, playback, number);
  const path = (game: number) => (game > 0 ? `/replay/${id}?game=${game + 1}` : `/replay/${id}`);
  const choose = (game: number) => {
    setNumber(game);
    router.rewrite(path(game));
  };
  const { rules, first_to } = replay.settings;
  const definition = definitionOf(rules.game);
  const title = titleIn(replay);
  const game = games[number];
  const match = playedMatch(replay, games);
  useTournamentMatch(event, id, true);
  const news = newsOf(id);
  const ofPlayer = picked ? `&player=${(picked[0] ?? 0) + 1}` : "";
  const details = [
    titleOf(rules),
    definition.goal(rules, replay.settings.seats === 1),
    first_to > 1 && watch.firstTo(first_to),
  ];
  return (
    <PageLayout title={`${text.replay} · ${title}`} class="column replay">
      <div class={game ? "first-screen full" : "first-screen"}>
        <header class="spread">
          <div>
            <div class="replay-title">
              <h1>{title}</h1>
              {game && (
                <PageLink
                  to={`/replay/${id}/analysis?game=${number + 1}${ofPlayer}`}
                  class="button small"
                >
                  {result.analysis}
                </PageLink>
              )}
            </div>
            <p class="muted">{details.filter(Boolean).join(" · ")}</p>
          </div>
          <GameTabs count={games.length} number={number} choose={choose} />
        </header>
        {replay.room !== id && <p class="warning">{text.fromFile}</p>}
        {news?.ruling && (
          <p class="warning" role="status">
            <b>{news.title}</b> · {news.ruling}
          </p>
        )}
        {picked && <Picker {...{ replay, picked, pick }} />}
        {shown ? (
          <ReplayViewer
            {...{ replay, match, number, shown }}
            nextGame={number + 1 < games.length ? () => choose(number + 1) : null}
          />
        ) : game ? (
          <LoadStatus
            hasFailed={fetched.failure !== null}
            retry={fetched.retry}
            failureText={fetched.failure === "too_large" ? text.tooLong : undefined}
          />
        ) : (
          !news?.ruling && <p class="warning">{explainMatch(match, replay)}</p>
        )}
      </div>
      {game && <p class="muted key-help">{text.keys}</p>}
      <div class="replay-cards">
        <div class="column">
          {game && <Ghosts key={number} id={id} replay={replay} number={number} />}
          <section class="card" aria-labelledby="keep">
            <h2 id="keep">{text.keep}</h2>
            <ShareLink label={text.replayLink} link={publicLink(path(number))} />
            <div class="actions">
              <Download id={id} replay={replay} />
            </div>
          </section>
        </div>
        <section class="card" aria-labelledby="proof">
          <h2 id="proof">{result.fair}</h2>
          <Proof id={id} games={replay.games} isChosen={replay.chosen_seed} />
          {replay.room === id && <ReportIfOwn room={id} />}
        </section>
      </div>
    </PageLayout>
  );
}

function TooLong({ id }: { id: string }) {
  const replay = useReplay(id).data;
  return (
    <StatusPage title={text.tooLong} actions={replay && <Download id={id} replay={replay} />} />
  );
}

/** A link to the route could not send this player's token, so it would wait out the delay. */
function Download({ id, replay }: { id: string; replay: Replay }) {
  const save = () =>
    saveFile(
      new Blob([JSON.stringify(replay)], { type: "application/json" }),
      `tilerace-${id}.json`,
    );
  return (
    <Button press={save}>
      <Icon name="download" />
      {text.download}
    </Button>
  );
}
