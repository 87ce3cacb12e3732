import { useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Dialog } from "../../components/Dialog";
import { text } from "../../i18n/hosting";
import { resultInWords } from "../../i18n/tournamentLog";
import { duration } from "../../i18n/units";
import type { MatchRow } from "../../protocol";
import { useTournament } from "../context";
import { matchTitle, sideName, versusText } from "../model/labels";
import { Correction } from "./Correction";
import { useHostActions } from "./useHostActions";

const EXTENSIONS_S = [60, 300];

export function MatchDialog({ match, close }: { match: MatchRow; close: () => void }) {
  const { tournament } = useTournament();
  const { act, problem, isBusy } = useHostActions(close);
  const [change, setChange] = useState<"correct" | "replay" | null>(null);
  const { key, state, result } = match;
  const names = [sideName(match, 0), sideName(match, 1)];
  const isOpen = state === "waiting" || state === "live" || state === "referred";
  const hasBegun = state === "done" || state === "live" || state === "referred";
  const mayReplay = hasBegun && tournament.ending !== "stopped";
  const forfeit = (winner: 0 | 1 | null) => {
    const label = winner === null ? text.bothLose : text.awardTo(names[winner] ?? "");
    const outcome = resultInWords({ winner, games: [0, 0], forfeit: true }, names);
    return (
      <ConfirmButton
        key={label}
        variant="small"
        warning={text.forfeitIs(outcome)}
        action={text.forfeit}
        act={() => act({ kind: "forfeit", match: key, winner })}
      >
        {label}
      </ConfirmButton>
    );
  };
  return (
    <Dialog isMenu title={versusText(match)} close={close} problem={problem}>
      <p class="muted">
        {[key, matchTitle(match, tournament), resultInWords(result, names)]
          .filter(Boolean)
          .join(" · ")}
      </p>
      {change ? (
        <Correction match={match} isReplay={change === "replay"} done={close} />
      ) : (
        <>
          {state === "referred" && <p class="warning">{text.referredIs}</p>}
          {state === "waiting" && match.absent.length > 0 && (
            <fieldset class="choices">
              <legend>{text.extend}</legend>
              {EXTENSIONS_S.map((seconds) => (
                <Button
                  key={seconds}
                  variant="small"
                  isDisabled={isBusy}
                  press={() => act({ kind: "extend", match: key, seconds })}
                >
                  +{duration(seconds)}
                </Button>
              ))}
            </fieldset>
          )}
          {isOpen && (
            <fieldset class="choices">
              <legend>{text.byForfeit}</legend>
              {([0, 1, null] as const).map(forfeit)}
            </fieldset>
          )}
          <div class="actions">
            {state === "done" && <Button press={() => setChange("correct")}>{text.correct}</Button>}
            {mayReplay && <Button press={() => setChange("replay")}>{text.replay}</Button>}
          </div>
        </>
      )}
    </Dialog>
  );
}
