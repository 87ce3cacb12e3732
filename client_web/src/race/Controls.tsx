import { useState } from "preact/hooks";
import { useTimeout } from "../browser/timers";
import { useWindowEvents } from "../browser/useWindowEvents";
import { Emotes } from "../parts/Emotes";
import { Icon } from "../parts/Icon";
import { MuteButton } from "../parts/MuteButton";
import { toggleMute } from "../sound";
import type { Table } from "../state/table";
import { text } from "../text/race";

export function Controls({ table }: { table: Table }) {
  const { room, game, presence } = table.mirror.value;
  const racer = table.racer.value;
  const racing = room.phase === "playing" && game && racer?.racing;
  useWindowEvents(["keydown"], (event) => {
    const isTyped = (event.target as Element).matches?.("input, textarea, select");
    if (isTyped || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.toLowerCase() === "m") toggleMute();
    if (event.key.toLowerCase() === "h") table.askForHint();
  });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a click leaves the focus on the board
    <div class="race-corner tools" onMouseDown={(event) => event.preventDefault()}>
      {presence.watchers > 0 && (
        <small class="aside audience">{text.watching(presence.watchers)}</small>
      )}
      {racing && room.settings.hints > 0 && (
        <button
          type="button"
          class="icon-button hints"
          aria-label={text.hint(racer.hints)}
          title={text.hint(racer.hints)}
          data-left={racer.hints}
          disabled={racer.hints === 0}
          onClick={() => table.askForHint()}
        >
          <Icon name="hint" />
        </button>
      )}
      <Emotes table={table} />
      <MuteButton />
      {racing && <Resign resign={() => table.wish.make({ type: "resign", game: game.number })} />}
    </div>
  );
}

const CONFIRM_MS = 4000;

function Resign({ resign }: { resign: () => void }) {
  const [confirming, setConfirming] = useState(false);
  // A click gives the button no focus, and so no blur.
  useTimeout(confirming ? CONFIRM_MS : null, () => setConfirming(false));
  return (
    <button
      type="button"
      class={confirming ? "icon-button confirming" : "icon-button"}
      aria-label={confirming ? undefined : text.resign}
      title={confirming ? undefined : text.resign}
      onClick={() => (confirming ? resign() : setConfirming(true))}
      onBlur={() => setConfirming(false)}
    >
      <Icon name="flag" />
      {confirming && <span>{text.reallyResign}</span>}
    </button>
  );
}
