import { Button } from "../../components/buttons";
import { ErrorMessage } from "../../components/fields";
import { text as common } from "../../i18n/common";
import { text } from "../../i18n/hosting";
import type { EntrantRow, TournamentView } from "../../protocol";
import { useTournament } from "../context";
import { Undone, usePreview } from "./preview";
import { useHostActions } from "./useHostActions";

export type LeaverKind = keyof typeof text.leaver;

/** What a host can do about someone who has left. */
export function leaverKinds(row: EntrantRow, { format, ending }: TournamentView): LeaverKind[] {
  if (row.status === "playing") return [];
  const kinds: LeaverKind[] = ending === "stopped" ? [] : ["reinstate"];
  const hasTable = format.kind === "round-robin" || format.kind === "groups";
  return hasTable ? [...kinds, row.annulled ? "restore_results" : "annul"] : kinds;
}

interface Props {
  row: EntrantRow;
  kind: LeaverKind;
  done: () => void;
}

/** The button is enabled only once what it would change is shown. */
export function LeaverChange({ row, kind, done }: Props) {
  const { format } = useTournament().tournament;
  const { act, problem, isBusy } = useHostActions(done);
  const action = { kind, entrant: row.entrant };
  const preview = usePreview({ type: "preview_action", action }, "action_preview");
  const isReady = preview?.type === "action_preview";
  const missesRounds = kind === "reinstate" && format.kind === "swiss";
  return (
    <>
      <p>
        {text.leaver[kind].is(row.name)} {missesRounds && text.missedRounds}{" "}
        {isReady && preview.reopened > 0 && text.reopens(preview.reopened)}
      </p>
      <Undone preview={preview} />
      {problem && <ErrorMessage words={problem} />}
      <div class="actions">
        <Button press={done}>{common.cancel}</Button>
        <Button
          variant={isReady && preview.undone > 0 ? "danger" : "primary"}
          isDisabled={isBusy || !isReady}
          press={() => act(action)}
        >
          {text.leaver[kind].label}
        </Button>
      </div>
    </>
  );
}
