import { Icon } from "../parts/Icon";
import { text as race } from "../text/race";
import { text } from "../text/watch";

export function Audience({ watchers, delayS }: { watchers: number; delayS: number }) {
  return (
    <p class="house">
      <span class={delayS > 0 ? "on-air delayed" : "on-air"}>
        {delayS > 0 ? text.delayed(delayS) : text.live}
      </span>
      <span class="watchers">
        <Icon name="eye" />
        <span aria-hidden="true">{watchers}</span>
        <span class="spoken">{race.watching(watchers)}</span>
      </span>
    </p>
  );
}
