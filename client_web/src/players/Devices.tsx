import { useState } from "preact/hooks";
import { tell } from "../browser/notice";
import { publicLink } from "../net/links";
import { session } from "../net/session";
import { useMessages } from "../net/useMessages";
import { Button } from "../parts/Button";
import { Confirm } from "../parts/Confirm";
import { QrCode } from "../parts/QrCode";
import { OnlyLocalWarning, ShareLink } from "../parts/ShareLink";
import { text } from "../text/players";
import { useWelcomed } from "./useWelcomed";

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
        <Button isOff={isOffline && !key} press={toggle}>
          {link ? text.hideLink : text.showLink}
        </Button>
        <Button isOff={isOffline} press={() => setAsking(true)}>
          {text.revoke}
        </Button>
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
