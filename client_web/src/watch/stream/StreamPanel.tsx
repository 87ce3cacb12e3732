import { useState } from "preact/hooks";
import { tell } from "../../browser/notice";
import { session } from "../../net/session";
import { useMessages } from "../../net/useMessages";
import { Button } from "../../parts/Button";
import { Confirm } from "../../parts/Confirm";
import { text } from "../../text/watch";
import { StreamLink } from "./StreamLink";

/** The key is a secret, so it is not on screen until the player asks for it. */
export function StreamPanel() {
  const [key, setKey] = useState<string | null>(null);
  const [isAsking, setAsking] = useState(false);
  const isOffline = !session.line.open.value;
  useMessages((message) => {
    if (message.type !== "stream_key") return;
    if (key && key !== message.key) tell(text.renewed);
    setKey(message.key);
  });
  return (
    <section class="card" aria-labelledby="streaming">
      <h2 id="streaming">{text.streaming}</h2>
      <p class="aside">{text.streamingIs}</p>
      {key && <StreamLink path={`/stream/${key}`} followsPlayer />}
      <div class="actions">
        <Button
          isOff={isOffline}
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
