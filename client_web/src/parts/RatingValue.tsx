import type { Rating } from "../protocol";
import { text } from "../text/shell";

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
