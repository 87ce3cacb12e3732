import { Icon } from "../parts/Icon";
import type { Seat } from "../protocol";
import { seatName } from "../text/names";
import { text } from "../text/race";

/** A seat's colour and initial, or its crown while it leads. */
export function Token({ seat, leads }: { seat: Seat; leads: boolean }) {
  const [initial = ""] = seatName(seat).match(/[\p{L}\p{N}]/u) ?? [];
  return leads ? (
    <span class="token" role="img" aria-label={text.leads}>
      <Icon name="crown" />
    </span>
  ) : (
    <span class="token" aria-hidden="true" data-initial={initial} />
  );
}
