import { Name } from "../components/player";
import { TEAMS, TeamName, teamClass } from "../components/team";
import { definitionOf } from "../games";
import { text as battle } from "../i18n/battle";
import { text } from "../i18n/race";
import { raceTime } from "../i18n/units";
import type { Finish, Room } from "../protocol";
import type { RoomStore } from "../state/roomStore";

/** The seats by place, with how each finished the last game. Teammates stand under their team. */
export function Standings({ store, places }: { store: RoomStore; places: number[] }) {
  const { room, game } = store.replica.value;
  const last = room.games.at(-1);
  const { ranking = [], teams = [] } = last?.explanation ?? {};
  const hasGoal = !!game?.goal_score;
  const ranked = room.seats
    .map((seat, index) => ({ seat, index, place: places[index] ?? 0 }))
    .sort((a, b) => a.place - b.place);
  const finishOf = (seat: number) => {
    if (last?.resigned.includes(seat)) return text.resigned;
    const finish = ranking.find((it) => it.seat === seat);
    return finishText(room, last?.scores[seat] ?? 0, hasGoal, finish);
  };

  if (!room.settings.teams) {
    return (
      <ol class="seats">
        {ranked.map(({ seat, index, place }) => (
          <li key={index} class={`seat-${index}`}>
            <b>{place}</b>
            <Name seat={seat} isMe={index === store.seat.value} />
            <Tally room={room} seat={index} finish={finishOf(index)} />
          </li>
        ))}
      </ol>
    );
  }
  const sides = TEAMS.map((team) => {
    const players = ranked.filter(({ seat }) => seat.team === team);
    const { index = 0, place = 0 } = players[0] ?? {};
    return { team, players, index, place, finish: teams.find((it) => it.team === team) };
  }).sort((a, b) => a.place - b.place);
  return (
    <ol class="seats">
      {sides.map(({ team, players, index, place, finish }) => (
        <li key={team} class={`team-standing ${teamClass(team)}`}>
          <div>
            <b>{place}</b>
            <TeamName team={team} />
            <Tally
              room={room}
              seat={index}
              finish={finishText(room, finish?.score ?? 0, hasGoal, finish)}
            />
          </div>
          {players.map(({ seat, index }) => (
            <div key={index}>
              <Name seat={seat} isMe={index === store.seat.value} />
              <span class="state">{finishOf(index)}</span>
            </div>
          ))}
        </li>
      ))}
    </ol>
  );
}

/** The figure that a seat or a team is ranked by. */
function finishText(
  { settings: { rules } }: Room,
  points: number,
  hasGoal: boolean,
  finish?: Pick<Finish, "status" | "ms" | "ice">,
): string {
  const score = definitionOf(rules.game).score(points);
  if (finish?.status === "resigned") return text.resigned;
  if (finish?.status === "knocked_out") return battle.outAt(raceTime(finish.ms));
  if (finish?.status === "goal") return `${score} · ${raceTime(finish.ms)}`;
  return rules.battle && !hasGoal ? battle.iceCount(finish?.ice ?? 0) : score;
}

function Tally({ room, seat, finish }: { room: Room; seat: number; finish: string }) {
  if (room.settings.first_to === 1) return <span class="state">{finish}</span>;
  return (
    <span class="state in-series">
      <b>{text.wins(room.wins[seat] ?? 0)}</b>{" "}
      <small>{text.gameWas(room.games.length, finish)}</small>
    </span>
  );
}
