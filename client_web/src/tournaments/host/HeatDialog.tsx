import { useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Dialog } from "../../components/Dialog";
import { text } from "../../i18n/heats";
import { text as hosting } from "../../i18n/hosting";
import type { MatchRow, Result } from "../../protocol";
import { useTournament } from "../context";
import { heatName } from "../heats/labels";
import { Correction } from "./Correction";
import { useHostActions } from "./useHostActions";

const LOSS_FOR_ALL: Result = { winner: null, games: [0, 0], forfeit: true };

export function HeatDialog({ match, close }: { match: MatchRow; close: () => void }) {
  const { tournament } = useTournament();
  const { act, problem } = useHostActions(close);
  const [isReplay, setReplay] = useState(false);
  const annul = { kind: "correct", match: match.key, result: LOSS_FOR_ALL } as const;
  return (
    <Dialog isMenu title={heatName(match, tournament)} close={close} problem={problem}>
      {isReplay ? (
        <Correction match={match} isReplay done={close} />
      ) : (
        <>
          {match.state === "referred" && <p class="warning">{hosting.referredIs}</p>}
          <p class="muted">{text.oneRacer}</p>
          <div class="actions">
            {match.state === "live" && (
              <ConfirmButton
                warning={text.stopIs}
                act={() => act({ kind: "stop_heat", match: match.key })}
              >
                {text.stop}
              </ConfirmButton>
            )}
            {tournament.ending !== "stopped" && (
              <Button press={() => setReplay(true)}>{hosting.replay}</Button>
            )}
            <ConfirmButton warning={text.annulIs} act={() => act(annul)}>
              {text.annul}
            </ConfirmButton>
          </div>
        </>
      )}
    </Dialog>
  );
}
