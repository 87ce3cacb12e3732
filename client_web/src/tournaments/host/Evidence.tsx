import { useEffect, useState } from "preact/hooks";
import { useTicks } from "../../browser/hooks";
import { Button, PageLink } from "../../components/buttons";
import { Dialog } from "../../components/Dialog";
import { LoadStatus } from "../../components/loading";
import { MatchEvidence } from "../../fairplay/MatchEvidence";
import { text } from "../../i18n/fairplay";
import { text as result } from "../../i18n/result";
import { useJson } from "../../net/useJson";
import type { TournamentEvidence } from "../../protocol";
import { useTournament } from "../context";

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
            <MatchEvidence key={match.room} {...match}>
              <PageLink to={`/replay/${match.room}`} class="button small">
                {result.replay}
              </PageLink>
              <PageLink to={`/replay/${match.room}/analysis`} class="button small">
                {result.analysis}
              </PageLink>
            </MatchEvidence>
          ))}
        </Dialog>
      )}
    </>
  );
}
