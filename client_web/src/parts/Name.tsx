import type { Seat } from "../protocol";
import { seatName } from "../text/names";
import { text } from "../text/shell";

export function Name({ seat, isMe }: { seat: Seat; isMe: boolean }) {
  return (
    <span class="name">
      <bdi>{seatName(seat)}</bdi>
      {seat.player.bot && <small class="tag">{seat.ghost ? text.ghost : text.bot}</small>}
      {isMe && <small class="tag">{text.you}</small>}
    </span>
  );
}
