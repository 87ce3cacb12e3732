import type { Room } from "../protocol";
import { text } from "../text/race";

/** The commitment to the coming game's seed. */
export function Seal({ room }: { room: Room }) {
  if (!room.commitment) return null;
  return (
    <p class="aside seal">
      {text.sealedAs} <code>{room.commitment}</code>
    </p>
  );
}
