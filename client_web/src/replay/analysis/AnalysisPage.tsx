import { useMemo, useState } from "preact/hooks";
import { router } from "../../browser/router";
import { PageLink } from "../../components/buttons";
import { Icon } from "../../components/Icon";
import { LoadStatus } from "../../components/loading";
import { PageLayout } from "../../components/PageLayout";
import { StatusPage } from "../../components/StatusPage";
import { titleOf } from "../../games";
import { text } from "../../i18n/analysis";
import { seatName } from "../../i18n/names";
import { text as replayText } from "../../i18n/replay";
import { publicLink } from "../../net/links";
import type { GameAnalysis, Playback, Replay, ReplayPlayback } from "../../protocol";
import { LeadChart } from "../../watch/LeadChart";
import { GameTabs, indexIn } from "../GameTabs";
import { NoReplay } from "../NoReplay";
import { ownSeatIn, Picker, usePicked } from "../Picker";
import { only } from "../picking";
import { ReplayIndex } from "../replayIndex";
import { seatsIn, titleIn } from "../replayView";
import { useAnalysis, usePlayback } from "../useReplay";
import { Positions } from "./Positions";
import { endOf } from "./position";
import { Summary } from "./Summary";
import { MoveTimes, Splits } from "./times";
import "./analysis.css";

/** /replay/ID/analysis, with `?game=` and `&player=` counted from 1. */
export function AnalysisPage({ parts: [id = ""] }: { parts: string[] }) {
  const playback = usePlayback(id);
  if (playback.failure === "too_large") return <TooLong id={id} />;
  return playback.data ? (
    <Loaded key={id} id={id} {...playback.data} />
  ) : (
    <NoReplay {...playback} />
  );
}

function TooLong({ id }: { id: string }) {
  return (
    <StatusPage title={text.tooLong} detail={text.useCommand}>
      <code>tilerace analyse {publicLink(`/replay/${id}`)}</code>
    </StatusPage>
  );
}

function Loaded({ id, ...playback }: ReplayPlayback & { id: string }) {
  const { replay, games } = playback;
  const [choice, setChoice] = useState<{ number: number; seat: number } | null>(null);
  const firstPerson = replay.players.findIndex(({ bot }) => !bot);
  const { number, seat } = choice ?? {
    number: indexIn(location.search, "game", games.length) ?? 0,
    seat: ownSeatIn(replay) ?? Math.max(0, firstPerson),
  };
  const choose = (number: number, seat: number) => {
    setChoice({ number, seat });
    router.rewrite(`/replay/${id}/analysis?game=${number + 1}&player=${seat + 1}`);
  };
  const title = titleIn(replay);
  const { picked, pick, shown, fetched } = usePicked(id, playback, number);
  const analyses = useAnalysis(id, picked);
  if (analyses.failure === "too_large" && !picked) return <TooLong id={id} />;
  const analysis = analyses.data?.games[number];
  const seats = picked ?? [...replay.players.keys()];
  const failed = [analyses, fetched].find(({ failure }) => failure && failure !== "missing");
  const query = picked
    ? `?player=${(picked[0] ?? 0) + 1}`
    : number > 0
      ? `?game=${number + 1}`
      : "";
  return (
    <PageLayout title={`${text.analysis} · ${title}`} class="column analysis">
      <header class="spread">
        <div>
          <h1>{text.analysis}</h1>
          <p class="muted">
            <bdi>{title}</bdi> · {titleOf(replay.settings.rules)}
          </p>
        </div>
        <PageLink to={`/replay/${id}${query}`} class="button">
          <Icon name="replay" />
          {replayText.replay}
        </PageLink>
      </header>
      <GameTabs count={games.length} number={number} choose={(each) => choose(each, seat)} />
      {picked && <Picker {...{ replay, picked, pick }} />}
      {shown && analysis ? (
        <Game
          {...shown}
          number={number}
          analysis={{ ...analysis, seats: only(analysis.seats, seats) }}
          seat={Math.max(0, seats.indexOf(seat))}
          chooseSeat={(each) => choose(number, seats[each] ?? 0)}
        />
      ) : games[number] ? (
        <LoadStatus
          hasFailed={failed !== undefined}
          retry={() => failed?.retry()}
          failureText={failed?.failure === "too_large" ? text.tooLong : undefined}
        />
      ) : (
        <p class="warning">{text.noGame}</p>
      )}
    </PageLayout>
  );
}

interface GameProps {
  replay: Replay;
  number: number;
  game: Playback;
  analysis: GameAnalysis;
  seat: number;
  chooseSeat: (seat: number) => void;
}

function Game({ replay, number, game, analysis, seat, chooseSeat }: GameProps) {
  const { rules } = replay.settings;
  const [seats, record, own] = [seatsIn(replay), replay.games[number], analysis.seats[seat]];
  const { samples, lengthMs } = useMemo(
    () => new ReplayIndex(game, seats, record?.resignations ?? []),
    [game],
  );
  const [name = ""] = seats.slice(seat).map(seatName);
  if (!own || !record) return null;
  const isTimed = analysis.loss_unit === "ms";
  const marks = own.costliest.map((position) => endOf(position, own));
  return (
    <>
      <div class="analysis-cards">
        <Summary {...{ rules, seats, analysis, seat, chooseSeat }} scores={record.scores} />
        <section class="card lead" aria-labelledby="lead">
          <h2 id="lead">{seats.length > 1 ? text.lead : text.score}</h2>
          <LeadChart {...{ seats, samples, marks }} untilMs={lengthMs} spanMs={lengthMs} />
          {marks.length > 0 && <p class="muted note">{text.marksAre[analysis.loss_unit]}</p>}
        </section>
        {isTimed && own.accuracy !== null && <MoveTimes own={own} />}
        {analysis.split_scores.length > 0 && <Splits {...{ rules, seats, analysis, seat }} />}
      </div>
      {(own.accuracy !== null || marks.length > 0) && (
        <Positions key={`${number} ${seat}`} {...{ rules, own, name }} unit={analysis.loss_unit} />
      )}
    </>
  );
}
