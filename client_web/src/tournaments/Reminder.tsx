import { signal } from "@preact/signals";
import { router } from "../browser/router";
import { Reminder } from "../components/Reminders";
import { text } from "../i18n/entrant";
import { text as tournamentText } from "../i18n/tournament";
import { isIn, seats } from "../state/seats";
import { liveRoomOf } from "./matchCalls";
import { entrantStatusOf } from "./model/entrantStatus";
import type { TournamentSubscription } from "./model/subscription";
import { isFarOff } from "./saved";
import { TimeLeft } from "./TimeLeft";
import "./styles/entrant.css";

/** By tournament, the title that the player has hidden. Any other shows the reminder again. */
const dismissed = signal<Record<string, string>>({});

/** Shows an entrant's next step, or a host's way back, on every page outside the tournament. */
export function TournamentReminder({ subscription }: { subscription: TournamentSubscription }) {
  const [tournament, you] = [subscription.tournament.value, subscription.you.value];
  if (!tournament || !you || tournament.phase === "finished") return null;
  const { id, terms } = tournament;
  if (tournament.phase === "signup" && isFarOff(terms.starts_at)) return null;
  const status = entrantStatusOf(tournament, you, seats.ended.value);
  const title = status?.title ?? (you.host ? tournamentText.phases[tournament.phase] : null);
  const room = status?.task === "go" ? liveRoomOf(you) : null;
  const { page, parts } = router.route.value;
  const isThere = (page === "event" && parts[0] === id) || (room !== null && isIn(room));
  if (!title || isThere || title === dismissed.value[id]) return null;
  const dismiss = () => {
    dismissed.value = { ...dismissed.value, [id]: title };
  };
  return (
    <Reminder
      name={terms.name}
      to={room ? `/room/${room}` : `/event/${id}`}
      icon="cup"
      title={title}
      detail={terms.name}
      isUrgent={status?.task !== undefined}
      close={room ? undefined : { label: text.dismiss, press: dismiss }}
    >
      {status?.until && <TimeLeft until={status.until[1]} subscription={subscription} />}
    </Reminder>
  );
}
