import { useState } from "preact/hooks";
import { showNotice } from "../../browser/notice";
import { Button } from "../../components/buttons";
import { Confirm } from "../../components/Confirm";
import { text } from "../../i18n/watch";
import { session, useMessages } from "../../net/session";
import { StreamLink } from "./StreamLink";

/** The key is a secret, so it is not on screen until the player asks for it. */
export function StreamPanel() {
  const [key, setKey] = useState<string | null>(null);
  const [isAsking, setAsking] = useState(false);
  const isOffline = !session.socket.open.value;
  useMessages((message) => {
    if (message.type !== "stream_key") return;
    if (key && key !== message.key) showNotice(text.renewed);
    setKey(message.key);
  });
  return (
    <section class="card" aria-labelledby="streaming">
      <h2 id="streaming">{text.streaming}</h2>
      <p class="muted">{text.streamingIs}</p>
      {key && <StreamLink path={`/stream/${key}`} followsPlayer />}
      <div class="actions">
        <Button
          isDisabled={isOffline}
          press={() => (key ? setAsking(true) : session.send({ type: "share_stream" }))}
        >
          {key ? text.renew : text.showStreamLink}
        </Button>
      </div>
      {isAsking && (
        <Confirm
          warning={text.renewWarning}
          action={text.renew}
          act={() => session.send({ type: "share_stream", renew: true })}
          close={() => setAsking(false)}
        />
      )}
    </section>
  );
}
