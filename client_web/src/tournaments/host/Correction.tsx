import { useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { ErrorMessage, Select, Switch, upTo } from "../../components/fields";
import { text } from "../../i18n/hosting";
import { resultInWords } from "../../i18n/tournamentLog";
import type { MatchRow, Result } from "../../protocol";
import { useTournament } from "../context";
import { sideName } from "../model/labels";
import { Undone, usePreview } from "./preview";
import { useHostActions } from "./useHostActions";

interface Props {
  match: MatchRow;
  isReplay: boolean;
  done: () => void;
}

/** Corrects a result. The button is enabled only once the list of what it undoes is shown. */
export function Correction({ match, isReplay, done }: Props) {
  const { tournament } = useTournament();
  const { act, problem, isBusy } = useHostActions(done);
  const [result, setResult] = useState(() => winFor(match.winner === 0 ? 1 : 0, match));
  const [pairsAgain, setPairsAgain] = useState(false);
  const target = { match: match.key, pair_again: pairsAgain };
  const preview = usePreview(
    { type: "preview_correction", ...target, result: isReplay ? undefined : result },
    "correction",
  );
  const hasLaterRounds =
    tournament.format.kind === "swiss" && match.round < tournament.views.length;
  return (
    <>
      {isReplay ? <p>{text.replayIs}</p> : <ResultFields {...{ match, result }} set={setResult} />}
      {hasLaterRounds && <Switch label={text.pairAgain} isOn={pairsAgain} set={setPairsAgain} />}
      <Undone preview={preview} />
      {problem && <ErrorMessage words={problem} />}
      <div class="actions">
        <Button
          variant="danger"
          isDisabled={isBusy || preview?.type !== "correction"}
          press={() =>
            act(isReplay ? { kind: "replay", ...target } : { kind: "correct", ...target, result })
          }
        >
          {isReplay ? text.replay : text.correct}
        </Button>
      </div>
    </>
  );
}

function winFor(winner: 0 | 1, { first_to }: MatchRow): Result {
  return { winner, games: winner === 0 ? [first_to, 0] : [0, first_to], forfeit: false };
}

interface FieldsProps {
  match: MatchRow;
  result: Result;
  set: (result: Result) => void;
}

function ResultFields({ match, result, set }: FieldsProps) {
  const names = [sideName(match, 0), sideName(match, 1)];
  const outcomes: Result[] = [
    winFor(0, match),
    winFor(1, match),
    { winner: null, games: [0, 0], forfeit: false },
    ...([0, 1, null] as const).map((winner): Result => ({ winner, games: [0, 0], forfeit: true })),
  ];
  const { winner, forfeit, games } = result;
  const chosen = outcomes.findIndex((it) => it.winner === winner && it.forfeit === forfeit);
  const words = (outcome: Result, index: number) =>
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
