import { Avatar } from "../parts/Avatar";
import { RatingValue } from "../parts/RatingValue";
import type { Rating, Seat } from "../protocol";
import { seatName } from "../text/names";

type Side = (Pick<Seat, "player" | "level"> & { rating?: Rating | null }) | null;

export function Versus({ sides: [left, right] }: { sides: [Side, Side] }) {
  return (
    <div class="versus">
      <Corner side={left} />
      <em>vs</em>
      <Corner side={right} />
    </div>
  );
}

function Corner({ side }: { side: Side }) {
  return (
    <div>
      {side ? (
        <Avatar player={side.player} />
      ) : (
        <span class="avatar unknown" data-initial="?" aria-hidden="true" />
      )}
      <bdi>{side && seatName(side)}</bdi>
      {side?.rating && <RatingValue rating={side.rating} />}
    </div>
  );
}
