import { useEffect, useState } from "preact/hooks";
import { Emotes } from "../parts/Emotes";
import { Icon } from "../parts/Icon";
import { MuteButton, toggleMute } from "../sound/MuteButton";
import type { Table } from "../table";
import { text } from "../text/race";

export function Controls({ table }: { table: Table }) {
  const { room, game, presence } = table.mirror.value;
  const racer = game?.racers[table.seat.value ?? -1];
  const racing = room.phase === "playing" && game && racer?.racing;
  useEffect(() => {
    const shortcut = (event: KeyboardEvent) => {
      const isTyped = (event.target as Element).matches?.("input, textarea, select");
      if (isTyped || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key.toLowerCase() === "m") toggleMute();
      if (event.key.toLowerCase() === "h") askForHint(table);
    };
    addEventListener("keydown", shortcut);
    return () => removeEventListener("keydown", shortcut);
  }, [table]);
  return (
    <div class="race-corner tools">
      {presence.watchers > 0 && (
        <small class="aside audience">{text.watching(presence.watchers)}</small>
      )}
      {racing && room.settings.hints > 0 && (
        <button
          type="button"
          class="tool hints"
          aria-label={text.hint(racer.hints)}
          title={text.hint(racer.hints)}
          data-left={racer.hints}
          disabled={racer.hints === 0}
          // The board keeps the focus, and with it the keys.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => askForHint(table)}
        >
          <Icon name="hint" />
        </button>
      )}
      <Emotes table={table} />
      <MuteButton />
      {racing && <Resign resign={() => table.send({ type: "resign", game: game.number })} />}
    </div>
  );
}

function askForHint(table: Table): void {
  const { room, game } = table.mirror.peek();
  const racer = game?.racers[table.seat.peek() ?? -1];
  // A hint that is still on the board is not bought twice.
  const isShowing = table.hand.peek()?.showsHint;
  if (room.phase === "playing" && game && racer?.racing && racer.hints > 0 && !isShowing) {
    table.send({ type: "hint", game: game.number });
  }
}

const CONFIRM_MS = 4000;

function Resign({ resign }: { resign: () => void }) {
  const [confirming, setConfirming] = useState(false);
  useEffect(() => {
    // Safari gives a button no focus, and so no blur.
    const timer = setTimeout(() => setConfirming(false), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [confirming]);
  return (
    <button
      type="button"
      class={confirming ? "tool confirming" : "tool"}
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
