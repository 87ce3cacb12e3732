import { useState } from "preact/hooks";
import { billOf, matchTitle, sideName } from "../events/model/naming";
import { useScene } from "../events/scene";
import { Button } from "../parts/Button";
import type { MatchRow } from "../protocol";
import { resultInWords } from "../text/eventLog";
import { text } from "../text/hosting";
import { duration } from "../text/units";
import { Correction } from "./Correction";
import { Dialog } from "./Dialog";
import { useManaging } from "./useManaging";

const EXTENSIONS_S = [60, 300];

export function MatchDialog({ match, close }: { match: MatchRow; close: () => void }) {
  const { event } = useScene();
  const { act, askFirst, question, problem, isBusy } = useManaging(close);
  const [change, setChange] = useState<"correct" | "replay" | null>(null);
  const { key, state, result } = match;
  const names = [sideName(match, 0), sideName(match, 1)];
  const isOpen = state === "waiting" || state === "live" || state === "referred";
  const hasBegun = state === "done" || state === "live" || state === "referred";
  const mayReplay = hasBegun && event.ending !== "stopped";
  const forfeit = (winner: number | null) => {
    const label = winner === null ? text.bothLose : text.awardTo(names[winner] ?? "");
    const outcome = resultInWords({ winner, games: [0, 0], forfeit: true }, names);
    const action = { kind: "forfeit", match: key, winner } as const;
    return (
      <Button
        key={label}
        look="small"
        press={() => askFirst(text.forfeit, text.forfeitIs(outcome), action)}
      >
        {label}
      </Button>
    );
  };
  return (
    <Dialog isMenu title={billOf(match)} close={close} problem={problem}>
      <p class="aside">
        {[key, matchTitle(match, event), resultInWords(result, names)].filter(Boolean).join(" · ")}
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
                  look="small"
                  isOff={isBusy}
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
              {[0, 1, null].map(forfeit)}
            </fieldset>
          )}
          <div class="actions">
            {state === "done" && <Button press={() => setChange("correct")}>{text.correct}</Button>}
            {mayReplay && <Button press={() => setChange("replay")}>{text.replay}</Button>}
          </div>
        </>
      )}
      {question}
    </Dialog>
  );
}
