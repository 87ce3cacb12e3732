import { lookOf } from "../games";
import { Icon } from "../parts/Icon";
import type { Room } from "../protocol";
import { text as race } from "../text/race";
import { text } from "../text/watch";

/** The game, and where its series stands. */
export function seriesOf({ settings, games, wins, phase }: Room): string {
  const { title } = lookOf(settings.rules.game);
  if (settings.first_to === 1) return title;
  const number = Math.max(1, games.length + (phase === "finished" ? 0 : 1));
  const tally = wins.length === 2 ? [wins.join("–")] : [];
  return [title, text.game(number), ...tally, text.firstTo(settings.first_to)].join(" · ");
}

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
