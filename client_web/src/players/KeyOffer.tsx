import { useState } from "preact/hooks";
import { tell } from "../browser/notice";
import { dropOfferedKey } from "../browser/offeredKey";
import { session } from "../net/session";
import { useMessages } from "../net/useMessages";
import { Button } from "../parts/Button";
import { Frame } from "../parts/Frame";
import { Problem } from "../parts/Problem";
import { errors } from "../text/errors";
import { text } from "../text/players";
import { text as shell } from "../text/shell";
import { useWelcomed } from "./useWelcomed";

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
    dropOfferedKey();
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
          <Button
            look="primary"
            isOff={isRefused || !session.line.open.value}
            press={() => ask({ type: "become", key: offered })}
          >
            {text.become}
          </Button>
          <Button press={() => dropOfferedKey()}>{shell.cancel}</Button>
        </div>
      </div>
    </Frame>
  );
}
