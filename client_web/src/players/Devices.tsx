import { useRef, useState } from "preact/hooks";
import { guest } from "../guest";
import { tell } from "../notice";
import { Confirm } from "../parts/Confirm";
import { Problem } from "../parts/Field";
import { Frame } from "../parts/Frame";
import { QrCode } from "../parts/QrCode";
import { OnlyLocalWarning, publicLink, ShareLink } from "../parts/ShareLink";
import { useMessages } from "../parts/useSocket";
import type { Request, Welcome } from "../protocol";
import { session } from "../session";
import { errors } from "../text/errors";
import { text } from "../text/players";
import { text as shell } from "../text/shell";

/** For a request that `welcome` answers. An error or a dropped line ends the wait. */
function useWelcomed(done: (welcome: Welcome) => void): (request: Request) => void {
  const isWaiting = useRef(false);
  useMessages((message, isGreeting) => {
    if (!isWaiting.current || (message.type !== "welcome" && message.type !== "error")) return;
    isWaiting.current = false;
    if (isGreeting) tell(errors.unavailable);
    else if (message.type === "welcome") done(message);
  });
  return (request) => {
    isWaiting.current = true;
    session.send(request);
  };
}

export function Devices() {
  const [key, setKey] = useState<string | null>(null);
  const [isShown, setShown] = useState(false);
  const [isAsking, setAsking] = useState(false);
  const isOffline = !session.line.open.value;
  const link = isShown && key && publicLink(`/me#${key}`);
  useMessages((message) => {
    if (message.type === "guest_key") setKey(message.key);
  });
  const revoke = useWelcomed(() => {
    setKey(null);
    setShown(false);
    tell(text.revoked);
  });
  const toggle = () => {
    if (!key) session.send({ type: "share_guest" });
    setShown(!link);
  };
  return (
    <section class="card" aria-label={text.devices}>
      <h2>{text.devices}</h2>
      <p class="aside">{text.devicesPitch}</p>
      <div class="actions">
        <button type="button" class="button" disabled={isOffline && !key} onClick={toggle}>
          {link ? text.hideLink : text.showLink}
        </button>
        <button type="button" class="button" disabled={isOffline} onClick={() => setAsking(true)}>
          {text.revoke}
        </button>
      </div>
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
      {isAsking && (
        <Confirm
          warning={text.revoking}
          action={text.revokeNow}
          act={() => revoke({ type: "revoke_keys" })}
          close={() => setAsking(false)}
        />
      )}
    </section>
  );
}

/** Anyone can send a link, so it replaces this browser's guest only when the player says so. */
export function KeyOffer({ offered }: { offered: string }) {
  const welcome = session.welcome.value;
  const [isRefused, setRefused] = useState(false);
  useMessages((message) => {
    const isBad = message.type === "error" && message.code === "bad_key";
    if (isBad) setRefused(true);
    return isBad;
  });
  const ask = useWelcomed(({ player }) => {
    guest.dropOfferedKey();
    tell(text.became(player.name));
  });
  return (
    <Frame title={text.offer} class="door">
      <div class="card">
        <h1>{text.offer}</h1>
        {welcome && <p>{text.replacing(welcome.player.name)}</p>}
        {welcome && Object.keys(welcome.ratings).length > 0 && (
          <p class="warning">{text.losingRatings(welcome.player.name)}</p>
        )}
        {isRefused && <Problem words={errors.bad_key} />}
        <div class="actions">
          <button
            type="button"
            class="button primary"
            disabled={isRefused || !session.line.open.value}
            onClick={() => ask({ type: "become", key: offered })}
          >
            {text.become}
          </button>
          <button type="button" class="button" onClick={() => guest.dropOfferedKey()}>
            {shell.cancel}
          </button>
        </div>
      </div>
    </Frame>
  );
}
