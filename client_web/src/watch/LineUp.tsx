import { Name } from "../parts/Name";
import { RatingValue } from "../parts/RatingValue";
import type { Seat } from "../protocol";

export function LineUp({ seats }: { seats: readonly Seat[] }) {
  return (
    <ul class={seats.length > 4 ? "line-up long" : "line-up"}>
      {seats.map((seat, index) => (
        <li key={index} class={`seat-${index}`}>
          <Name seat={seat} isMe={false} />
          {seat.rating && <RatingValue rating={seat.rating} />}
        </li>
      ))}
    </ul>
  );
}
