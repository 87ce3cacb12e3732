import { useState } from "preact/hooks";
import { session } from "../net/session";
import { Button } from "../parts/Button";
import { Problem } from "../parts/Problem";
import { TextBox } from "../parts/TextBox";
import { nameProblem } from "../parts/typed";
import { text } from "../text/entrant";
import { memoryOf } from "./memory";
import { useScene } from "./scene";
import { useErrand } from "./useErrand";

/** The event's code, for someone who has a right to it or came by it. */
export function useInvite(): string | undefined {
  const { event, you } = useScene();
  return you?.invite ?? memoryOf(event.id)?.invite;
}

export function SignUp({ done }: { done?: () => void }) {
  const { following } = useScene();
  const invite = useInvite();
  const [typed, setTyped] = useState<string | null>(null);
  const [fault, setFault] = useState<string | null>(null);
  const { isBusy, problem, run } = useErrand("in place");
  const name = typed ?? session.welcome.value?.player.name ?? "";
  const signUp = async () => {
    setFault(nameProblem(name));
    if (nameProblem(name)) return;
    const request = { type: "sign_up", invite, name: name.trim() } as const;
    if (await run(() => following.change(request, (you) => you.entrant))) done?.();
  };
  const words = fault ?? problem;
  return (
    <div class="beside">
      <TextBox
        label={text.nameHere}
        value={name}
        set={setTyped}
        submit={signUp}
        isInvalid={!!fault}
      />
      <Button look="primary" isOff={isBusy} press={signUp}>
        {text.signUp}
      </Button>
      {words && <Problem words={words} />}
    </div>
  );
}
