import { useEffect, useState } from "preact/hooks";
import { dropOfferedKey } from "../browser/offeredKey";
import { Button } from "../parts/Button";
import { Frame } from "../parts/Frame";
import { Problem } from "../parts/Problem";
import type { You } from "../protocol";
import { guest } from "../state/guest";
import { text } from "../text/entrant";
import { text as shell } from "../text/shell";
import { useScene } from "./scene";
import { useAnswer } from "./useAnswer";
import { refusalText, useErrand } from "./useErrand";

interface Offer {
  title: string;
  detail?: string;
  yes?: { label: string; look: string; press: () => unknown };
}

/** A link changes nothing until its reader agrees: a chat's preview opens it too. */
export function KeyOffer({ offered }: { offered: string }) {
  const { event, you, following } = useScene();
  const { answer, retry } = useAnswer({ type: "use_key", key: offered, peek: true }, "key_holder");
  const [isSomeoneElse, setSomeoneElse] = useState(false);
  const [isAfresh, setAfresh] = useState(false);
  const { isBusy, problem, run } = useErrand("in place");
  const [number] = offered.split("-");
  const isTaken = (you: You) => (number === "host" ? you.host : you.entrant?.key === number);
  useEffect(() => {
    if (answer?.type === "key_holder" && you && isTaken(you)) dropOfferedKey();
  });
  const accept = () =>
    run(async () => {
      const code = await following.change({ type: "use_key", key: offered }, isTaken);
      if (code !== "already_entered") return code;
      setSomeoneElse(true);
      return null;
    });
  const startAfresh = () => {
    setAfresh(true);
    guest.startAfresh();
  };
  useEffect(() => {
    if (!isAfresh || you?.entrant) return;
    setAfresh(false);
    void accept();
  }, [isAfresh, you]);
  const offer = (): Offer => {
    const yes = (label: string, press: () => unknown, look = "primary") => ({ label, press, look });
    if (!answer) return { title: shell.loading };
    if (answer.type === "error") {
      const title = refusalText(answer.code);
      return answer.code === "bad_key" ? { title } : { title, yes: yes(shell.tryAgain, retry) };
    }
    const { name } = answer;
    if (name === null) {
      return {
        title: text.becomeHost,
        detail: text.becomeHostIs,
        yes: yes(text.acceptHosting, accept),
      };
    }
    if (isSomeoneElse && you?.entrant) {
      const title = text.alreadyAs(you.entrant.name);
      return { title, detail: text.notMeIs(name), yes: yes(text.notMe, startAfresh, "danger") };
    }
    return { title: text.playAs(name), detail: text.playAsIs, yes: yes(text.thatIsMe, accept) };
  };
  const { title, detail, yes } = offer();
  return (
    <Frame title={title} class="door">
      <div class="card">
        <p class="aside">{event.terms.name}</p>
        <h1 aria-live="polite">{title}</h1>
        {detail && <p>{detail}</p>}
        {problem && <Problem words={problem} />}
        <div class="actions">
          {yes && (
            <Button look={yes.look} isOff={isBusy || isAfresh} press={yes.press}>
              {yes.label}
            </Button>
          )}
          <Button press={dropOfferedKey}>
            {you?.entrant || you?.host ? shell.cancel : text.justWatch}
          </Button>
        </div>
      </div>
    </Frame>
  );
}
