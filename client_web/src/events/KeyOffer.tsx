import { useEffect, useState } from "preact/hooks";
import { dropOfferedKey } from "../browser/offeredKey";
import { Button } from "../parts/Button";
import { Frame } from "../parts/Frame";
import { Problem } from "../parts/Problem";
import type { ErrorCode, You } from "../protocol";
import { guest } from "../state/guest";
import { text } from "../text/entrant";
import { text as shell } from "../text/shell";
import { useScene } from "./scene";
import { refusalText, useErrand } from "./useErrand";

type Holder = { name: string | null } | { code: ErrorCode };

/** A link changes nothing until its reader agrees: a chat's preview opens it too. */
export function KeyOffer({ offered }: { offered: string }) {
  const { event, you, following } = useScene();
  const [holder, setHolder] = useState<Holder | null>(null);
  const [isSomeoneElse, setSomeoneElse] = useState(false);
  const [isAfresh, setAfresh] = useState(false);
  const { isBusy, problem, run } = useErrand("in place");
  const [number] = offered.split("-");
  const isTaken = (you: You) => (number === "host" ? you.host : you.entrant?.key === number);
  const isGood = holder !== null && "name" in holder;
  useEffect(() => {
    void following.ask({ type: "use_key", key: offered, peek: true }, "key_holder").then(setHolder);
  }, []);
  useEffect(() => {
    if (isGood && you && isTaken(you)) dropOfferedKey();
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
  const offer = () => {
    if (!holder) return { title: shell.loading };
    if ("code" in holder) return { title: refusalText(holder.code) };
    const { name } = holder;
    if (name === null) {
      return { title: text.becomeHost, detail: text.becomeHostIs, yes: text.acceptHosting };
    }
    return isSomeoneElse && you?.entrant
      ? { title: text.alreadyAs(you.entrant.name), detail: text.notMeIs(name), yes: text.notMe }
      : { title: text.playAs(name), detail: text.playAsIs, yes: text.thatIsMe };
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
            <Button
              look={yes === text.notMe ? "danger" : "primary"}
              isOff={isBusy || isAfresh}
              press={yes === text.notMe ? startAfresh : accept}
            >
              {yes}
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
