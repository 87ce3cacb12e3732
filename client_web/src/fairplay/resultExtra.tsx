import { useTimeout } from "../browser/hooks";
import { keyOf } from "../games/queues";
import { text } from "../i18n/fairplay";
import { useJson } from "../net/useJson";
import type { OwnStanding } from "../protocol";
import type { RaceExtra } from "../race/extras";
import type { RoomStore } from "../state/roomStore";
import { Report } from "./Report";
import { hiddenText, needsText } from "./Standing";

const LISTENERS_MS = 2000;

/** For a match between guests. */
export const extra: RaceExtra = {
  Panel: RatingNote,
  Footer: ({ store }) =>
    store.seat.value === null ? null : <Report room={store.replica.value.room.id} />,
};

/** One line under the new rating: the most important of what the profile says in full. */
function RatingNote({ store }: { store: RoomStore }) {
  const { id, new_ratings, settings, access } = store.replica.value.room;
  const isRated = new_ratings !== null && store.seat.value !== null;
  const { data, refetch } = useJson<OwnStanding>(isRated ? "/api/standing" : null);
  // A run is held only once its result is public.
  useTimeout(isRated ? 1000 * access.delay_s + LISTENERS_MS : null, refetch);
  if (!data) return null;
  const [limit, needs] = [data.limits[id], data.needs[keyOf(settings.rules)]];
  const warning = hiddenText(data) ?? (limit && text.limits[limit]);
  const words = warning ?? (needs && needsText(needs));
  return words ? (
    <p class={warning ? "rating-note warning" : "rating-note muted"} role="status">
      {words}
    </p>
  ) : null;
}
