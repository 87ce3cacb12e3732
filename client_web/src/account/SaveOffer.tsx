import { useEffect, useRef, useState } from "preact/hooks";
import { readStorage, writeStorage } from "../browser/storage";
import { Button } from "../components/buttons";
import { ErrorMessage } from "../components/fields";
import { text } from "../i18n/account";
import { useJson } from "../net/useJson";
import type { OwnAccount, Player } from "../protocol";
import { canUsePasskeys, savePasskey, savingProblems } from "./passkeys";
import { useAction } from "./requests";
import "./account.css";

const OFFERED_TO = "passkey-offered";

/** Shown once to a guest who has something to lose and no passkey. Key it by the guest's id. */
export function SaveOffer({ player }: { player: Player }) {
  const [isOpen, setOpen] = useState(canUsePasskeys() && readStorage(OFFERED_TO) !== player.id);
  const account = useJson<OwnAccount>(isOpen ? "/api/account" : null).data;
  const { isBusy, problem, run } = useAction();
  const card = useRef<HTMLElement>(null);
  // It may be far down the page, and counts as offered only once it has been on screen.
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => {
      if (seen.some((it) => it.isIntersecting)) writeStorage(OFFERED_TO, player.id);
    });
    if (card.current) observer.observe(card.current);
    return () => observer.disconnect();
  }, [account]);
  if (!account || account.passkeys.length > 0) return null;
  const save = () =>
    run(async () => {
      await savePasskey(player, account);
      setOpen(false);
    }, savingProblems);
  return (
    <section ref={card} class="card save-offer" aria-label={text.save}>
      <p>{text.offerToSave}</p>
      <div class="actions">
        <Button variant="primary" isDisabled={isBusy} press={save}>
          {text.save}
        </Button>
        <Button press={() => setOpen(false)}>{text.notNow}</Button>
      </div>
      {problem && <ErrorMessage words={problem} />}
    </section>
  );
}
