import { useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Dialog } from "../../components/Dialog";
import { Field, TextBox } from "../../components/fields";
import { LevelPicker } from "../../components/gameFields";
import { ShareLink } from "../../components/sharing";
import { text as entrant } from "../../i18n/entrant";
import { text } from "../../i18n/hosting";
import { publicLink } from "../../net/links";
import { botLevel } from "../../state/bots";
import { useTournament } from "../context";
import { SignUp } from "../SignUp";
import { takesManyAtOnce } from "./addEntrants";
import { useHostActions } from "./useHostActions";

interface Props {
  close: () => void;
}

export function BotsDialog({ close }: Props) {
  const { tournament } = useTournament();
  const { act, problem, isBusy } = useHostActions(close);
  const most = takesManyAtOnce(tournament) ? 256 : 1;
  // The default number of bots fills a bracket.
  const bracketSize = Math.max(8, 2 ** Math.ceil(Math.log2(tournament.entrants + 1)));
  const [count, setCount] = useState(Math.min(most, bracketSize - tournament.entrants));
  return (
    <Dialog title={text.addBots} close={close} problem={problem}>
      <p class="muted">{text.botsAre}</p>
      <Field
        label={text.howMany}
        value={`${count}`}
        range={{ min: 1, max: most }}
        isImmediate
        commit={(typed) => setCount(Number(typed))}
      />
      <LevelPicker />
      <div class="actions">
        <Button
          variant="primary"
          isDisabled={isBusy}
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
  const { announcement } = useTournament().tournament;
  const { act, problem, isBusy } = useHostActions(close);
  const [words, setWords] = useState(announcement);
  const post = () => act({ kind: "announce", text: words.trim() });
  return (
    <Dialog title={text.announce} close={close} problem={problem}>
      <TextBox label={text.message} value={words} set={setWords} submit={post} maxLength={300} />
      <div class="actions">
        {announcement && (
          <Button isDisabled={isBusy} press={() => act({ kind: "announce", text: "" })}>
            {text.takeDown}
          </Button>
        )}
        <Button variant="primary" isDisabled={isBusy || !words.trim()} press={post}>
          {text.post}
        </Button>
      </div>
    </Dialog>
  );
}

export function HostsDialog({ close }: Props) {
  const { tournament, you } = useTournament();
  const [isRevoked, setRevoked] = useState(false);
  const { act, problem } = useHostActions(() => setRevoked(true));
  return (
    <Dialog title={text.coHosts} close={close} problem={problem}>
      <p class="muted">{text.coHostsAre}</p>
      <ShareLink
        label={text.hostLink}
        link={publicLink(`/event/${tournament.id}#${you?.host_key}`)}
      />
      {isRevoked && <p role="status">{text.revoked}</p>}
      <div class="actions">
        <ConfirmButton
          variant="danger"
          warning={text.revokeIs}
          act={() => act({ kind: "revoke_hosts" })}
        >
          {text.revoke}
        </ConfirmButton>
      </div>
    </Dialog>
  );
}
