import { useEffect, useState } from "preact/hooks";
import { useTicks } from "../../browser/hooks";
import { Button, PageLink } from "../../components/buttons";
import { Dialog } from "../../components/Dialog";
import { LoadStatus } from "../../components/loading";
import { text } from "../../i18n/fairplay";
import { text as result } from "../../i18n/result";
import { useJson } from "../../net/useJson";
import type { Evidence, SeatEvidence, TournamentEvidence } from "../../protocol";
import { useTournament } from "../context";
import "./evidence.css";

const REFRESH_MS = 60_000;

/** Stands out once a match has been reported, or shows signs of a program. */
export function EvidenceButton() {
  const { id, phase } = useTournament().tournament;
  const [isOpen, setOpen] = useState(false);
  const { data, failure, retry, refetch } = useJson<TournamentEvidence>(
    `/api/events/${id}/evidence`,
  );
  const ticks = useTicks(REFRESH_MS);
  useEffect(() => {
    if (data) refetch();
  }, [ticks, phase, isOpen]);
  const count = data?.matches.length ?? 0;
  return (
    <>
      <Button variant={count > 0 ? "small flagged" : "small"} press={() => setOpen(true)}>
        {count > 0 ? text.toLookAt(count) : text.evidence}
      </Button>
      {isOpen && (
        <Dialog title={text.evidence} close={() => setOpen(false)} isMenu>
          {data ? (
            <p class="muted">{count > 0 ? text.noProof : text.noEvidence}</p>
          ) : (
            <LoadStatus hasFailed={failure !== null} retry={retry} />
          )}
          {data?.matches.map((match) => (
            <MatchEvidence key={match.room} {...match} />
          ))}
        </Dialog>
      )}
    </>
  );
}

function MatchEvidence({ room, reports, seats }: Evidence) {
  const isSeries = seats.some(({ game }) => game > 0);
  return (
    <article class="evidence">
      {seats.map((seat) => (
        <SeatFigures key={`${seat.game} ${seat.player.id}`} seat={seat} isSeries={isSeries} />
      ))}
      {reports.length > 0 && (
        <p>
          <b>{text.reported}</b> {reports.map((reason) => text.reasons[reason]).join(" · ")}
        </p>
      )}
      <div class="actions">
        <PageLink to={`/replay/${room}`} class="button small">
          {result.replay}
        </PageLink>
        <PageLink to={`/replay/${room}/analysis`} class="button small">
          {result.analysis}
        </PageLink>
      </div>
    </article>
  );
}

function SeatFigures({ seat, isSeries }: { seat: SeatEvidence; isSeries: boolean }) {
  const { game, player, moves, median_ms, spread, accuracy, signs } = seat;
  const seconds = (ms: number) => text.seconds((ms / 1000).toFixed(2));
  const figures = [
    [text.moves, moves],
    [text.usualTime, median_ms === null ? "–" : seconds(median_ms)],
    [text.spread, spread === null ? "–" : seconds(spread * Math.max(median_ms ?? 0, 1))],
    [text.accuracy, accuracy === null ? "–" : `${Math.round(accuracy)}%`],
  ];
  return (
    <div>
      <h3>
        <bdi>{player.name}</bdi>
        {isSeries && <small class="muted">{text.game(game + 1)}</small>}
        {signs.map((sign) => (
          <small key={sign} class="sign">
            {text.signs[sign]}
          </small>
        ))}
      </h3>
      <dl>
        {figures.map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
