import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { showNotice } from "../browser/notice";
import { dropOfferedKey } from "../browser/offeredKey";
import { Button } from "../components/buttons";
import { ConfirmButton } from "../components/ConfirmButton";
import { ErrorMessage } from "../components/fields";
import { StatusPage } from "../components/StatusPage";
import { OnlyLocalWarning, QrCode, ShareLink } from "../components/sharing";
import { text } from "../i18n/account";
import { text as common } from "../i18n/common";
import { errors } from "../i18n/errors";
import { publicLink } from "../net/links";
import { isErrorFor, newRef } from "../net/refs";
import { session, useMessages } from "../net/session";
import type { PasskeyRow, Request, Welcome } from "../protocol";
import { confirmWith } from "./passkeys";
import { useAction } from "./requests";

export function DeviceLink({ passkeys }: { passkeys: PasskeyRow[] }) {
  const { isBusy, problem, run } = useAction();
  const [key, setKey] = useState<string | null>(null);
  const [isShown, setShown] = useState(false);
  const isOffline = !session.socket.open.value;
  const link = isShown && key && publicLink(`/me#${key}`);
  useMessages((message) => {
    if (message.type === "guest_key") setKey(message.key);
  });
  // Any of the guest's devices may revoke or remove the link that this one shows.
  useLayoutEffect(() => {
    setKey(null);
    setShown(false);
  }, [session.welcome.value]);
  const revoke = useWelcomeReply(() => showNotice(text.revoked));
  const toggle = async () => {
    if (!key) {
      await confirmWith(passkeys);
      session.send({ type: "share_guest" });
    }
    setShown(!link);
  };
  return (
    <>
      <p class="muted">{text.linkPitch}</p>
      <div class="actions">
        <Button isDisabled={isBusy || (isOffline && !key)} press={() => run(toggle)}>
          {link ? text.hideLink : text.showLink}
        </Button>
        <ConfirmButton
          isDisabled={isOffline}
          warning={text.revoking}
          action={text.revokeNow}
          act={() => revoke({ type: "revoke_keys" })}
        >
          {text.revoke}
        </ConfirmButton>
      </div>
      {problem && <ErrorMessage words={problem} />}
      {link && (
        <div class="device-link">
          <QrCode link={link} label={text.deviceQr} />
          <div class="column">
            <p class="warning">{text.keepPrivate}</p>
            <ShareLink label={text.deviceLink} link={link} />
            <OnlyLocalWarning />
          </div>
        </div>
      )}
    </>
  );
}

/** Anyone can send a link, so it replaces this browser's guest only when the player says so. */
export function DeviceLinkOffer({ offered }: { offered: string }) {
  const welcome = session.welcome.value;
  const [isRefused, setRefused] = useState(false);
  useMessages((message) => {
    const isBad = message.type === "error" && message.code === "bad_key";
    if (isBad) setRefused(true);
    return isBad;
  });
  const ask = useWelcomeReply(({ player }) => {
    dropOfferedKey();
    showNotice(text.became(player.name));
  });
  return (
    <StatusPage
      title={text.offer}
      detail={welcome ? text.replacing(welcome.player.name) : undefined}
      actions={
        <>
          <Button
            variant="primary"
            isDisabled={isRefused || !session.socket.open.value}
            press={() => ask({ type: "become", key: offered })}
          >
            {text.become}
          </Button>
          <Button press={dropOfferedKey}>{common.cancel}</Button>
        </>
      }
    >
      {welcome && Object.keys(welcome.ratings).length > 0 && (
        <p class="warning">{text.losingRatings(welcome.player.name)}</p>
      )}
      {isRefused && <ErrorMessage words={errors.bad_key} />}
    </StatusPage>
  );
}

/** Sends a request that `welcome` answers. Its error or a lost connection ends the wait. */
function useWelcomeReply(done: (welcome: Welcome) => void): (request: Request) => void {
  const awaitedRef = useRef<string | null>(null);
  useMessages((message, isHandshake) => {
    const ref = awaitedRef.current;
    if (ref === null) return;
    if (message.type === "error" ? !isErrorFor(message, ref) : message.type !== "welcome") return;
    awaitedRef.current = null;
    if (isHandshake) showNotice(errors.unavailable);
    else if (message.type === "welcome") done(message);
  });
  return (request) => {
    awaitedRef.current = newRef();
    session.send({ ...request, ref: awaitedRef.current });
  };
}
