import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useKeptFocus } from "../browser/hooks";
import { Avatar } from "../components/player";
import { text } from "../i18n/mass";
import { playerName } from "../i18n/names";
import type { Seat } from "../protocol";
import "./arrivals.css";

interface Props {
  seats: readonly Seat[];
  online?: readonly boolean[];
  controlsOf?: (seat: Seat) => ComponentChildren;
}

/** Names shrink as the room fills, down to this share of their size. */
const SMALLEST = 0.36;
const FULL_SIZE_NAMES = 24;

/** Everyone who has a seat. A newcomer is added at the end, so no name moves under a finger. */
export function Arrivals({ seats, online = [], controlsOf }: Props) {
  const list = useKeptFocus<HTMLUListElement>();
  const scale = Math.max(SMALLEST, Math.min(1, Math.sqrt(FULL_SIZE_NAMES / seats.length)));
  // A list too long for its box shows the newcomer, unless the host is at work in it.
  useLayoutEffect(() => {
    const box = list.current;
    if (box && !box.matches(":hover, :focus-within")) box.scrollTop = box.scrollHeight;
  }, [seats.length]);
  return (
    <ul
      ref={list}
      class="arrivals"
      aria-label={text.playerList}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      tabIndex={0}
      style={{ "--scale": scale }}
    >
      {seats.map((seat, index) => (
        <li key={seat.player.id} class={online[index] === false ? "away" : undefined}>
          <Avatar player={seat.player} />
          <bdi>{playerName(seat.player)}</bdi>
          {controlsOf?.(seat)}
        </li>
      ))}
    </ul>
  );
}
