import { Avatar } from "../parts/Avatar";
import { RatingValue } from "../parts/RatingValue";
import type { Player, Rating } from "../protocol";

type Side = { player: Player; rating?: Rating | null } | null;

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
      <bdi>{side?.player.name}</bdi>
      {side?.rating && <RatingValue rating={side.rating} />}
    </div>
  );
}
