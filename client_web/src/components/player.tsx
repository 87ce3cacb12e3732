import { text } from "../i18n/common";
import { playerName } from "../i18n/names";
import { text as race } from "../i18n/race";
import type { Player, Rating, Seat } from "../protocol";
import { Icon } from "./Icon";
import { teamClass } from "./team";

export function Name({ seat, isMe }: { seat: Seat; isMe: boolean }) {
  return (
    <span class="name">
      <bdi>{playerName(seat.player)}</bdi>
      {seat.player.bot && <small class="tag">{seat.ghost ? text.ghost : text.bot}</small>}
      {isMe && <small class="tag">{text.you}</small>}
    </span>
  );
}

/** A tile with the name's first character, in a colour derived from the guest's id. */
export function Avatar({ player }: { player: Pick<Player, "id" | "name"> }) {
  const hue = [...player.id].reduce((sum, each) => (31 * sum + each.charCodeAt(0)) % 360, 0);
  const [initial = ""] = player.name;
  return (
    <span
      class="avatar"
      style={{ "--hue": hue }}
      data-initial={initial.toUpperCase()}
      aria-hidden="true"
    />
  );
}

/** A seat's or its team's colour and the seat's initial, or its crown while it leads. */
export function SeatBadge({ seat, leads }: { seat: Seat; leads: boolean }) {
  const [initial = ""] = playerName(seat.player).match(/[\p{L}\p{N}]/u) ?? [];
  const badge = `seat-badge ${teamClass(seat.team)}`;
  return leads ? (
    <span class={badge} role="img" aria-label={race.leads}>
      <Icon name="crown" />
    </span>
  ) : (
    <span class={badge} aria-hidden="true" data-initial={initial} />
  );
}

/** A question mark follows a provisional rating, as in chess. */
export function RatingValue({ rating }: { rating: Rating }) {
  return (
    <b class="rating">
      {rating.value}
      {rating.provisional && (
        <span role="img" aria-label={text.provisional} title={text.provisional}>
          ?
        </span>
      )}
    </b>
  );
}

export function RatingChange({ change }: { change: number }) {
  const [sign, trend] = change > 0 ? ["+", "gain"] : change < 0 ? ["−", "loss"] : ["±", ""];
  return <span class={`change ${trend}`}>{sign + Math.abs(change)}</span>;
}
