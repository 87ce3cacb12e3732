import { useState } from "preact/hooks";
import { showNotice } from "../../browser/notice";
import { ConfirmButton } from "../../components/ConfirmButton";
import { text } from "../../i18n/watch";
import { session, useMessages } from "../../net/session";
import { StreamLink } from "./StreamLink";

/** The key is a secret, so it is not on screen until the player asks for it. */
export function StreamPanel() {
  const [key, setKey] = useState<string | null>(null);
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
        <ConfirmButton
          isDisabled={isOffline}
          warning={key && text.renewWarning}
          act={() => session.send({ type: "share_stream", renew: key !== null })}
        >
          {key ? text.renew : text.showStreamLink}
        </ConfirmButton>
      </div>
    </section>
  );
}
