import { useThrottled } from "../browser/hooks";
import { definitionOf } from "../games";
import { text as battle } from "../i18n/battle";
import { seatName } from "../i18n/names";
import { teamName, text } from "../i18n/race";
import { dangerOf, waitingIn } from "../model/battle";
import { crownedIn, crownedTeamIn } from "../model/progress";
import type { RoomStore } from "../state/roomStore";

const THREAT_MS = 2000;
/** In a battle, each attack can change the lead. */
const BATTLE_LEAD_MS = 10_000;

/** What a screen reader says of the race. A battle leaves out the score, to make room for ice. */
export function Announcements({ store }: { store: RoomStore }) {
  const { room, game } = store.replica.value;
  const { battle: isBattle, game: name } = room.settings.rules;
  const score = store.racer.value?.score;
  const lead = leadIn(store);
  const steadyLead = useThrottled(lead, BATTLE_LEAD_MS);
  const threat = useThrottled(threatIn(store), THREAT_MS);
  const rivalsOut = room.seats.filter(
    (_, seat) => game?.racers[seat]?.meter?.out && seat !== store.seat.value,
  );
  return (
    <>
      <p class="sr-only" role="status">
        {isBattle ? threat : !!score && definitionOf(name).score(score)}
      </p>
      <p class="sr-only" role="status">
        {isBattle ? steadyLead : lead}
      </p>
      {isBattle && (
        <div class="sr-only" role="log">
          {rivalsOut.map((seat) => (
            <p key={seat.player.id}>{battle.knockedOut(seatName(seat))}</p>
          ))}
        </div>
      )}
    </>
  );
}

function leadIn(store: RoomStore): string {
  const replica = store.replica.value;
  const [team, seat] = [crownedTeamIn(replica), crownedIn(replica)];
  if (team !== null) return text.rivalLeads(teamName(team));
  const leading = replica.room.seats[seat ?? -1];
  if (!leading) return "";
  return seat === store.seat.value ? text.youLead : text.rivalLeads(seatName(leading));
}

function threatIn(store: RoomStore): string {
  const [meter, limits] = [store.racer.value?.meter, store.replica.value.game?.ice_limits];
  if (!meter || !limits || meter.out) return "";
  const waiting = waitingIn(meter);
  const danger = dangerOf(meter, limits) === "critical" ? battle.danger : "";
  return `${danger} ${waiting ? battle.incoming(waiting) : ""}`.trim();
}
