/** What a host's change would undo, shown before it is made. */

import { useThrottled } from "../../browser/hooks";
import { ErrorMessage } from "../../components/fields";
import { text } from "../../i18n/hosting";
import { text as tournamentText } from "../../i18n/tournament";
import type { ActionPreview, Correction, Refusal, Request } from "../../protocol";
import { useTournament } from "../context";
import { roundName, versusText } from "../model/labels";
import { refusalText, useAnswer } from "../requests";

const REFRESH_MS = 1000;

type Preview = Correction | ActionPreview;

/** Null until the answer to this request has arrived. */
export function usePreview(request: Request, type: Preview["type"]): Preview | Refusal | null {
  const { tournament, subscription } = useTournament();
  // The tournament keeps running, and each match that starts may be one more to undo.
  const progress = useThrottled(
    `${tournament.live} ${tournament.waiting} ${tournament.done}`,
    REFRESH_MS,
  );
  return useAnswer(() => subscription.ask(request, type), request, progress).answer;
}

export function Undone({ preview }: { preview: Preview | Refusal | null }) {
  return (
    <div role="status">
      {!preview && <p class="muted">{text.workingOut}</p>}
      {preview?.type === "error" && <ErrorMessage words={refusalText(preview.code)} />}
      {preview && preview.type !== "error" && <UndoneMatches preview={preview} />}
    </div>
  );
}

function UndoneMatches({ preview: { undone, matches } }: { preview: Preview }) {
  const { tournament } = useTournament();
  if (undone === 0) return <p>{text.undoesNothing}</p>;
  return (
    <div class="warning undone">
      <b>{text.undoes(undone)}</b>
      <ul>
        {matches.map((match) => (
          <li key={match.key}>
            {roundName(match, tournament)} · {versusText(match)}
            {match.state === "live" && ` · ${tournamentText.states.live}`}
          </li>
        ))}
        {undone > matches.length && <li>…</li>}
      </ul>
    </div>
  );
}
