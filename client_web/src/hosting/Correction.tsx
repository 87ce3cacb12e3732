import { useEffect, useState } from "preact/hooks";
import { useThrottled } from "../browser/timers";
import { billOf, roundName, sideName } from "../events/model/naming";
import { useScene } from "../events/scene";
import { refusalText } from "../events/useErrand";
import { Button } from "../parts/Button";
import { Problem } from "../parts/Problem";
import { Select, upTo } from "../parts/Select";
import { Switch } from "../parts/Switch";
import type { MatchResult, MatchRow, Correction as Preview, Refusal } from "../protocol";
import { text as events } from "../text/event";
import { resultInWords } from "../text/eventLog";
import { text } from "../text/hosting";
import { useManaging } from "./useManaging";

const REFRESH_MS = 1000;

interface Props {
  match: MatchRow;
  isReplay: boolean;
  done: () => void;
}

/** The button works only once the host can read what it will undo. */
export function Correction({ match, isReplay, done }: Props) {
  const { event, following } = useScene();
  const { act, problem, isBusy } = useManaging(done);
  const [result, setResult] = useState(() => winFor(match.winner === 0 ? 1 : 0, match));
  const [pairsAgain, setPairsAgain] = useState(false);
  const [answer, setAnswer] = useState<{ to: string; preview: Preview | Refusal } | null>(null);
  const wish = { match: match.key, pair_again: pairsAgain };
  const asked = JSON.stringify([result, pairsAgain]);
  // The event goes on meanwhile, and each match that starts may be one more to undo.
  const progress = useThrottled(`${event.live} ${event.waiting} ${event.done}`, REFRESH_MS);
  useEffect(() => {
    const request = {
      type: "preview_correction",
      ...wish,
      result: isReplay ? undefined : result,
    } as const;
    void following.ask(request, "correction").then((preview) => setAnswer({ to: asked, preview }));
  }, [asked, progress]);
  const preview = answer?.to === asked ? answer.preview : null;
  const hasLaterRounds = event.format.kind === "swiss" && match.round < event.views.length;
  return (
    <>
      {isReplay ? <p>{text.replayIs}</p> : <ResultFields {...{ match, result }} set={setResult} />}
      {hasLaterRounds && <Switch label={text.pairAgain} isOn={pairsAgain} set={setPairsAgain} />}
      <div role="status">
        {!preview && <p class="aside">{text.workingOut}</p>}
        {preview?.type === "error" && <Problem words={refusalText(preview.code)} />}
        {preview?.type === "correction" && <Undone preview={preview} />}
      </div>
      {problem && <Problem words={problem} />}
      <div class="actions">
        <Button
          look="danger"
          isOff={isBusy || preview?.type !== "correction"}
          press={() =>
            act(isReplay ? { kind: "replay", ...wish } : { kind: "correct", ...wish, result })
          }
        >
          {isReplay ? text.replay : text.correct}
        </Button>
      </div>
    </>
  );
}

function winFor(winner: number, { first_to }: MatchRow): MatchResult {
  return { winner, games: winner === 0 ? [first_to, 0] : [0, first_to], forfeit: false };
}

interface FieldsProps {
  match: MatchRow;
  result: MatchResult;
  set: (result: MatchResult) => void;
}

function ResultFields({ match, result, set }: FieldsProps) {
  const names = [sideName(match, 0), sideName(match, 1)];
  const outcomes: MatchResult[] = [
    winFor(0, match),
    winFor(1, match),
    { winner: null, games: [0, 0], forfeit: false },
    ...[0, 1, null].map((winner): MatchResult => ({ winner, games: [0, 0], forfeit: true })),
  ];
  const { winner, forfeit, games } = result;
  const chosen = outcomes.findIndex((it) => it.winner === winner && it.forfeit === forfeit);
  const words = (outcome: MatchResult, index: number) =>
    resultInWords(index === chosen ? result : outcome, names);
  return (
    <>
      <Select
        label={text.newResult}
        value={chosen}
        options={outcomes.map((outcome, index) => [index, words(outcome, index)] as const)}
        set={(index) => set(outcomes[index] ?? result)}
      />
      {winner !== null && !forfeit && match.first_to > 1 && (
        <Select
          label={text.gamesOf(names[1 - winner] ?? "")}
          value={Math.min(...games)}
          options={upTo(match.first_to - 1, 0)}
          set={(lost) => set({ ...result, games: winner ? [lost, games[1]] : [games[0], lost] })}
        />
      )}
    </>
  );
}

function Undone({ preview: { undone, matches } }: { preview: Preview }) {
  const { event } = useScene();
  if (undone === 0) return <p>{text.undoesNothing}</p>;
  return (
    <div class="warning undone">
      <b>{text.undoes(undone)}</b>
      <ul>
        {matches.map((match) => (
          <li key={match.key}>
            {roundName(match, event)} · {billOf(match)}
            {match.state === "live" && ` · ${events.states.live}`}
          </li>
        ))}
        {undone > matches.length && <li>…</li>}
      </ul>
    </div>
  );
}
