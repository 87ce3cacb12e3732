import { useState } from "preact/hooks";
import { SignUp } from "../events/SignUp";
import { useScene } from "../events/scene";
import { publicLink } from "../net/links";
import { Button } from "../parts/Button";
import { Field } from "../parts/Field";
import { LevelPicker } from "../parts/LevelPicker";
import { ShareLink } from "../parts/ShareLink";
import { TextBox } from "../parts/TextBox";
import { botLevel } from "../state/bots";
import { text as entrant } from "../text/entrant";
import { text } from "../text/hosting";
import { Dialog } from "./Dialog";
import { takesManyAtOnce } from "./enrol";
import { useManaging } from "./useManaging";

interface Props {
  close: () => void;
}

export function BotsDialog({ close }: Props) {
  const { event } = useScene();
  const { act, problem, isBusy } = useManaging(close);
  const most = takesManyAtOnce(event) ? 256 : 1;
  // Enough to fill a bracket.
  const field = Math.max(8, 2 ** Math.ceil(Math.log2(event.entrants + 1)));
  const [count, setCount] = useState(Math.min(most, field - event.entrants));
  return (
    <Dialog title={text.addBots} close={close} problem={problem}>
      <p class="aside">{text.botsAre}</p>
      <Field
        label={text.howMany}
        value={`${count}`}
        range={{ min: 1, max: most }}
        commit={(typed) => setCount(Number(typed))}
      />
      <LevelPicker />
      <div class="actions">
        <Button
          look="primary"
          isOff={isBusy}
          press={() => act({ kind: "add_bots", count, level: botLevel.value })}
        >
          {text.addThatMany(count)}
        </Button>
      </div>
    </Dialog>
  );
}

export function PlayDialog({ close }: Props) {
  return (
    <Dialog title={entrant.playToo} close={close}>
      <SignUp done={close} />
    </Dialog>
  );
}

export function AnnounceDialog({ close }: Props) {
  const { announcement } = useScene().event;
  const { act, problem, isBusy } = useManaging(close);
  const [words, setWords] = useState(announcement);
  const post = () => act({ kind: "announce", text: words.trim() });
  return (
    <Dialog title={text.announce} close={close} problem={problem}>
      <TextBox label={text.message} value={words} set={setWords} submit={post} maxLength={300} />
      <div class="actions">
        {announcement && (
          <Button isOff={isBusy} press={() => act({ kind: "announce", text: "" })}>
            {text.takeDown}
          </Button>
        )}
        <Button look="primary" isOff={isBusy || !words.trim()} press={post}>
          {text.post}
        </Button>
      </div>
    </Dialog>
  );
}

export function HostsDialog({ close }: Props) {
  const { event, you } = useScene();
  const [isRevoked, setRevoked] = useState(false);
  const { askFirst, question, problem } = useManaging(() => setRevoked(true));
  return (
    <Dialog title={text.coHosts} close={close} problem={problem}>
      <p class="aside">{text.coHostsAre}</p>
      <ShareLink label={text.hostLink} link={publicLink(`/event/${event.id}#${you?.host_key}`)} />
      {isRevoked && <p role="status">{text.revoked}</p>}
      <div class="actions">
        <Button
          look="danger"
          press={() => askFirst(text.revoke, text.revokeIs, { kind: "revoke_hosts" })}
        >
          {text.revoke}
        </Button>
      </div>
      {question}
    </Dialog>
  );
}
