import { Icon } from "../parts/Icon";
import { text } from "../text/race";
import { muted, unlock } from "./synth";

export function toggleMute(): void {
  muted.value = !muted.peek();
  unlock();
}

export function MuteButton() {
  return (
    <button
      type="button"
      class="tool"
      aria-label={text.mute}
      title={text.mute}
      aria-pressed={muted.value}
      onClick={toggleMute}
    >
      <Icon name={muted.value ? "muted" : "sound"} />
    </button>
  );
}
