import { useState } from "preact/hooks";
import { Button } from "../components/buttons";
import { ErrorMessage, TextBox } from "../components/fields";
import { nameProblem } from "../components/validation";
import { text } from "../i18n/entrant";
import { session } from "../net/session";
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
  const [typed, setTyped] = useState<string | null>(null);
  const [nameError, setNameError] = useState<string | null>(null);
  const { isBusy, problem, run } = useRequest("in place");
  const name = typed ?? session.welcome.value?.player.name ?? "";
  const signUp = async () => {
    setNameError(nameProblem(name));
    if (nameProblem(name)) return;
    const request = { type: "sign_up", invite, name: name.trim() } as const;
    if (await run(() => subscription.change(request, (you) => you.entrant))) done?.();
  };
  const isGenerated = tournament.terms.generated_names;
  const words = nameError ?? problem;
  return (
    <div class={isGenerated ? "spread" : "beside"}>
      {isGenerated ? (
        <p class="muted">{text.nameIsGenerated}</p>
      ) : (
        <TextBox
          label={text.nameHere}
          value={name}
          set={setTyped}
          submit={signUp}
          isInvalid={!!nameError}
        />
      )}
      <Button variant="primary" isDisabled={isBusy} press={signUp}>
        {text.signUp}
      </Button>
      {words && <ErrorMessage words={words} />}
    </div>
  );
}
