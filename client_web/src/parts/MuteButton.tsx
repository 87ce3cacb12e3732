import { toggleMute } from "../sound";
import { muted } from "../sound/synth";
import { text } from "../text/race";
import { IconButton } from "./IconButton";

export function MuteButton() {
  return (
    <IconButton
      icon={muted.value ? "muted" : "sound"}
      label={text.mute}
      aria-pressed={muted.value}
      press={toggleMute}
    />
  );
}
