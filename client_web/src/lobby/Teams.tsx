import { useKeptFocus } from "../browser/hooks";
import { Button, IconButton } from "../components/buttons";
import { TEAMS, TeamName } from "../components/team";
import { definitionOf } from "../games";
import { text } from "../i18n/lobby";
import { seatName } from "../i18n/names";
import { teamName } from "../i18n/race";
import type { Room } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import { isReachable } from "../state/roomSubscription";
import { mayEdit } from "./editing";
import { FreeSeats, TakenSeat } from "./Seats";

/** The seats of a room with teams, as two sides. */
export function Teams({ store }: { store: RoomStore }) {
  const { room } = store.replica.value;
  const { rules, seats } = room.settings;
  const box = useKeptFocus<HTMLDivElement>();
  return (
    <div ref={box} class="lobby-teams">
      <p class="muted">{definitionOf(rules.game).teamGoal(rules)}</p>
      {TEAMS.map((team) => (
        <Team key={team} store={store} team={team} />
      ))}
      <div class="uneven" role="status">
        {TEAMS.map((team) => {
          const surplus = membersOf(room, team).length - seats / 2;
          return (
            surplus > 0 && (
              <p key={team} class="warning">
                {text.uneven(surplus, teamName(1 - team))}
              </p>
            )
          );
        })}
      </div>
      {room.seats.length < seats && (
        <ul class="seats">
          <FreeSeats store={store} />
        </ul>
      )}
      {room.host === store.me && (
        <Button
          variant="small"
          isDisabled={!mayEdit(store) || room.seats.length < 2}
          press={() => store.send({ type: "shuffle_teams" })}
        >
          {text.shuffle}
        </Button>
      )}
    </div>
  );
}

function membersOf({ seats }: Room, team: number) {
  return seats.filter((seat) => seat.team === team);
}

function Team({ store, team }: { store: RoomStore; team: number }) {
  const { room } = store.replica.value;
  const members = membersOf(room, team);
  const mine = store.ownSeat.value;
  const other = 1 - team;
  return (
    <section aria-label={teamName(team)}>
      <header>
        <TeamName team={team} />
        <span class="muted">
          {members.length} / {room.settings.seats / 2}
        </span>
        {mine && mine.team !== team && (
          <Button
            variant="small"
            isDisabled={!isReachable(store)}
            press={() => store.send({ type: "pick_team", team })}
          >
            {text.joinTeam(teamName(team))}
          </Button>
        )}
      </header>
      <ul class="seats" aria-live="polite">
        {members.map((seat) => (
          <TakenSeat key={seat.player.id} store={store} seat={seat}>
            {room.host === store.me && seat.level !== null && (
              <IconButton
                icon="swap"
                label={text.moveTo(seatName(seat), teamName(other))}
                disabled={!mayEdit(store)}
                press={() => store.send({ type: "pick_team", team: other, player: seat.player.id })}
              />
            )}
          </TakenSeat>
        ))}
      </ul>
    </section>
  );
}
