import { useState } from "preact/hooks";
import { Button } from "../components/buttons";
import { ErrorMessage, TextBox } from "../components/fields";
import { nameProblem } from "../components/validation";
import { text } from "../i18n/entrant";
import { session } from "../net/session";
import type { ErrorCode } from "../protocol";
import { useTournament } from "./context";
import { useRequest } from "./requests";
import { savedTournament } from "./saved";

/** The tournament's invite code, if the server sent it or this browser joined with it. */
export function useInvite(): string | undefined {
  const { tournament, you } = useTournament();
  return you?.invite ?? savedTournament(tournament.id)?.invite;
}

export function SignUp({ done }: { done?: () => void }) {
  const { tournament, subscription } = useTournament();
  const invite = useInvite();
  const signUp = (name: string) =>
    subscription.change({ type: "sign_up", invite, name }, (you) => you.entrant);
  return (
    <NameForm
      words={text}
      action={text.signUp}
      isGenerated={tournament.terms.generated_names}
      send={signUp}
      done={done}
    />
  );
}

interface NameFormProps {
  words: Pick<typeof text, "nameHere" | "nameIsGenerated">;
  action: string;
  isGenerated?: boolean;
  send: (name: string) => Promise<ErrorCode | null>;
  inWords?: (code: ErrorCode) => string;
  done?: () => void;
}

/** Joins a tournament or a club, under the guest's name or another. */
export function NameForm({ words, action, isGenerated, send, inWords, done }: NameFormProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const [nameError, setNameError] = useState<string | null>(null);
  const { isBusy, problem: refusal, run } = useRequest("in place", inWords);
  const name = typed ?? session.welcome.value?.player.name ?? "";
  const submit = async () => {
    setNameError(nameProblem(name));
    if (nameProblem(name)) return;
    if (await run(() => send(name.trim()))) done?.();
  };
  const problem = nameError ?? refusal;
  return (
    <div class={isGenerated ? "spread" : "beside"}>
      {isGenerated ? (
        <p class="muted">{words.nameIsGenerated}</p>
      ) : (
        <TextBox
          label={words.nameHere}
          value={name}
          set={setTyped}
          submit={submit}
          isInvalid={!!nameError}
        />
      )}
      <Button variant="primary" isDisabled={isBusy} press={submit}>
        {action}
      </Button>
      {problem && <ErrorMessage words={problem} />}
    </div>
  );
}
