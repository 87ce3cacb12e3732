import { Icon } from "../parts/Icon";
import { toggleMute } from "../sound";
import { muted } from "../sound/synth";
import { text } from "../text/race";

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
