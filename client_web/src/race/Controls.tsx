import { useState } from "preact/hooks";
import { useTimeout, useWindowEvents } from "../browser/hooks";
import { clickHandler, MuteButton } from "../components/buttons";
import { Emotes } from "../components/Emotes";
import { Icon } from "../components/Icon";
import { text } from "../i18n/race";
import { toggleMute } from "../sound";
import type { RoomStore } from "../state/roomStore";

export function Controls({ store }: { store: RoomStore }) {
  const { room, game, presence } = store.replica.value;
  const racer = store.racer.value;
  const racing = room.phase === "playing" && game && racer?.racing;
  useWindowEvents(["keydown"], (event) => {
    if (shortcutOf(event) === "m") toggleMute();
    if (shortcutOf(event) === "h") store.askForHint();
  });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a click leaves the focus on the board
    <div class="race-corner tools" onMouseDown={(event) => event.preventDefault()}>
      {presence.watchers > 0 && (
        <small class="muted audience">{text.watching(presence.watchers)}</small>
      )}
      {racing && room.settings.hints > 0 && (
        <button
          type="button"
          class="icon-button hints"
          aria-label={text.hint(racer.hints)}
          title={text.hint(racer.hints)}
          data-left={racer.hints}
          disabled={racer.hints === 0}
          onClick={() => store.askForHint()}
        >
          <Icon name="hint" />
        </button>
      )}
      <Emotes store={store} />
      <MuteButton />
      {racing && (
        <Resign resign={() => store.pending.start({ type: "resign", game: game.number })} />
      )}
    </div>
  );
}

/** The key in lower case, or null if it is typed into a field, held down or part of a chord. */
export function shortcutOf(event: KeyboardEvent): string | null {
  const isTyped = (event.target as Element).matches?.("input, textarea, select");
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  return isTyped || isChord || event.repeat ? null : event.key.toLowerCase();
}

const CONFIRM_MS = 4000;

function Resign({ resign }: { resign: () => void }) {
  const [confirming, setConfirming] = useState(false);
  // A timeout, because a click does not always focus the button, so there may be no blur.
  useTimeout(confirming ? CONFIRM_MS : null, () => setConfirming(false));
  useWindowEvents(["keydown"], ({ key }) => key === "Escape" && setConfirming(false));
  return (
    <button
      type="button"
      class={confirming ? "icon-button confirming" : "icon-button"}
      aria-label={confirming ? undefined : text.resign}
      title={confirming ? undefined : text.resign}
      onClick={clickHandler({ press: () => (confirming ? resign() : setConfirming(true)) })}
      onBlur={() => setConfirming(false)}
    >
      <Icon name="flag" />
      {confirming && <span>{text.reallyResign}</span>}
    </button>
  );
}
