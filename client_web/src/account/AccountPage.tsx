import { showNotice } from "../browser/notice";
import { saveFile } from "../browser/saveFile";
import { Button } from "../components/buttons";
import { ConfirmButton } from "../components/ConfirmButton";
import { ErrorMessage } from "../components/fields";
import { LoadStatus } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { text } from "../i18n/account";
import { text as common } from "../i18n/common";
import { session, useMessages } from "../net/session";
import { useJson } from "../net/useJson";
import type { OwnAccount, Player } from "../protocol";
import { guest } from "../state/guest";
import { CurrentGuest } from "./CurrentGuest";
import { DeviceLink } from "./deviceLink";
import {
  canUsePasskeys,
  confirmWith,
  savePasskey,
  savingProblems,
  signIn,
  signInProblems,
} from "./passkeys";
import { ask, useAction } from "./requests";
import { WaysIn } from "./WaysIn";
import "./account.css";

interface Props {
  player: Player;
  account: OwnAccount;
  refetch: () => void;
}

export function AccountPage() {
  const player = session.welcome.value?.player;
  const path = player ? "/api/account" : null;
  const { data: account, failure, retry, refetch } = useJson<OwnAccount>(path);
  // A removal on any device reconnects them all.
  useMessages(({ type }) => {
    if (account && (type === "welcome" || type === "guest_key")) refetch();
  });
  return (
    <PageLayout title={common.account} class="column narrow account">
      <header class="spread">
        <h1>{common.account}</h1>
        <CurrentGuest />
      </header>
      {player && account ? (
        <div class="column" key={player.id}>
          <Passkeys player={player} account={account} refetch={refetch} />
          <section class="card" aria-label={text.devices}>
            <h2>{text.devices}</h2>
            <WaysIn kind="devices" rows={account.devices} refetch={refetch} />
            <DeviceLink passkeys={account.passkeys} />
          </section>
          <Data player={player} account={account} />
        </div>
      ) : (
        <LoadStatus hasFailed={failure !== null} retry={retry} />
      )}
    </PageLayout>
  );
}

function Passkeys({ player, account, refetch }: Props) {
  const { isBusy, problem, run } = useAction();
  const isSaved = account.passkeys.length > 0;
  const save = () => run(() => savePasskey(player, account).then(refetch), savingProblems);
  return (
    <section class="card" aria-label={text.passkeys}>
      <h2>{text.passkeys}</h2>
      <p class="muted">{canUsePasskeys() ? text.passkeysPitch : text.noPasskeysHere}</p>
      <WaysIn kind="passkeys" rows={account.passkeys} refetch={refetch} />
      {canUsePasskeys() && (
        <div class="actions">
          <Button variant={isSaved ? "" : "primary"} isDisabled={isBusy} press={save}>
            {isSaved ? text.addPasskey : text.save}
          </Button>
          <ConfirmButton
            isDisabled={isBusy}
            warning={account.has_belongings && !isSaved ? text.signingInOver(player.name) : null}
            action={text.signInAnyway}
            act={() => run(signIn, signInProblems)}
          >
            {text.signIn}
          </ConfirmButton>
        </div>
      )}
      {problem && <ErrorMessage words={problem} />}
    </section>
  );
}

function Data({ player, account }: Omit<Props, "refetch">) {
  const { isBusy, problem, run } = useAction();
  const isOwner = [...account.passkeys, ...account.devices].every((row) => row.may_remove);
  const download = async () => {
    saveFile(await (await ask("GET", "/api/account/data")).blob(), `tilerace-${player.id}.json`);
  };
  const remove = async () => {
    await confirmWith(account.passkeys);
    await ask("DELETE", "/api/account");
    guest.change(null);
    showNotice(text.deleted);
  };
  return (
    <section class="card" aria-label={text.data}>
      <h2>{text.data}</h2>
      <p class="muted">{isOwner ? text.dataPitch : text.onlyLinked}</p>
      <div class="actions">
        <Button isDisabled={isBusy} press={() => run(download)}>
          {text.download}
        </Button>
        <ConfirmButton
          variant="danger"
          isDisabled={isBusy || !isOwner}
          warning={text.deleting(player.name)}
          action={text.deleteNow}
          act={() => run(remove, () => ({ 403: text.onlyOperator, 409: text.finishFirst }))}
        >
          {text.delete}
        </ConfirmButton>
      </div>
      {problem && <ErrorMessage words={problem} />}
    </section>
  );
}
