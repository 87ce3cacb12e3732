import { useState } from "preact/hooks";
import { Button } from "../components/buttons";
import { Confirm } from "../components/Confirm";
import { text } from "../i18n/home";
import { session } from "../net/session";
import { useJson } from "../net/useJson";
import type { OwnAccount } from "../protocol";
import { guest } from "../state/guest";

/** Who is playing, so that the next person at a shared computer does not play as the last. */
export function CurrentGuest() {
  const [isAsking, setAsking] = useState(false);
  const name = session.welcome.value?.player.name;
  return (
    <div class="current-guest">
      <span>
        {text.youAre} <bdi>{name ?? "…"}</bdi>
      </span>
      <Button variant="small" isDisabled={!name} press={() => setAsking(true)}>
        {text.notMe}
      </Button>
      {isAsking && name && <ConfirmForgetting name={name} close={() => setAsking(false)} />}
    </div>
  );
}

function ConfirmForgetting({ name, close }: { name: string; close: () => void }) {
  const hasPasskey = !!useJson<OwnAccount>("/api/account").data?.passkeys.length;
  return (
    <Confirm
      warning={hasPasskey ? text.forgettingSaved(name) : text.forgetting(name)}
      action={text.startAsNewGuest}
      isHarmless={hasPasskey}
      act={() => guest.change(null)}
      close={close}
    />
  );
}
