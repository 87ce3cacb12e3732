import { useMemo, useState } from "preact/hooks";
import { useKeptFocus } from "../browser/hooks";
import { Button } from "../components/buttons";
import { Icon } from "../components/Icon";
import { LoadStatus } from "../components/loading";
import { MatchEvidence } from "../fairplay/MatchEvidence";
import { titleOf } from "../games";
import { text } from "../i18n/admin";
import { text as replayText } from "../i18n/replay";
import { clockTime } from "../i18n/units";
import { isLarge, MOST_SEATS } from "../model/replica";
import type { FoundCase, ReplayPlayback } from "../protocol";
import { GameTabs } from "../replay/GameTabs";
import { narrowed } from "../replay/picking";
import { ReplayViewer } from "../replay/ReplayViewer";
import { playedMatch } from "../replay/replayView";
import { Action } from "./Action";
import { download, useAdminJson } from "./api";
import { caseTags, namesOf, Tags } from "./rows";
import "../replay/replay.css";

/** A case's evidence, its verdicts and its replay. */
export function Case({ room }: { room: string }) {
  const { data, failure, refetch } = useAdminJson<FoundCase>(`cases/${room}`);
  const kept = useKeptFocus<HTMLElement>();
  if (!data) {
    const words = text.failures[failure ?? "failed"];
    return <LoadStatus hasFailed={failure !== null} retry={refetch} failureText={words} />;
  }
  const { evidence, suspects, open } = data;
  const save = () => download("GET", `cases/${room}/replay`, `tilerace-${room}.json`);
  return (
    <>
      <section ref={kept} class="card" aria-labelledby="case">
        <div class="row-title">
          <h2 id="case">{`${titleOf(data)} · ${clockTime(data.at)}`}</h2>
          <Tags tags={caseTags(data)} />
        </div>
        <MatchEvidence {...evidence}>
          {open && <Action kind="clear" id={room} name={namesOf(suspects) || room} />}
          <Button variant="small" press={save}>
            <Icon name="download" />
            {replayText.download}
          </Button>
        </MatchEvidence>
        <ul class="rows found">
          {suspects.map(({ id, name }) => (
            <li key={id}>
              <div class="row-text">
                <bdi>{name}</bdi>
                <code class="muted">{id}</code>
              </div>
              <div class="actions">
                <Action kind="rename" id={id} name={name} />
                <Action kind="mark" id={id} name={name} />
                <Action kind="ban" id={id} name={name} />
              </div>
            </li>
          ))}
        </ul>
      </section>
      <Playback room={room} seats={data.suspect_seats} />
    </>
  );
}

/** Of a large room it shows only `seats`. */
function Playback({ room, seats }: { room: string; seats: number[] }) {
  const picked = seats.length > 0 ? seats.slice(0, MOST_SEATS.small) : [0];
  const path = `cases/${room}/playback?seats=${picked}`;
  const { data, failure, refetch } = useAdminJson<ReplayPlayback>(path);
  const [number, setNumber] = useState(0);
  // A replay never changes, so a verdict must not start it again.
  const shown = useMemo(() => {
    const game = data?.games[number];
    if (!game) return null;
    const { replay } = data;
    return isLarge(replay.settings) ? narrowed(replay, game, picked) : { replay, game };
  }, [data === null, number]);
  if (failure === "too_large") return <p class="warning">{replayText.tooLong}</p>;
  if (!data) return <LoadStatus hasFailed={failure !== null} retry={refetch} />;
  const { replay, games } = data;
  if (!shown) return null;
  return (
    <div class="first-screen full">
      <GameTabs count={games.length} number={number} choose={setNumber} />
      <ReplayViewer
        replay={replay}
        match={playedMatch(replay, games)}
        number={number}
        shown={shown}
        nextGame={number + 1 < games.length ? () => setNumber(number + 1) : null}
      />
    </div>
  );
}
