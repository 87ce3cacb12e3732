import { Icon } from "../components/Icon";
import { TEAMS, TeamName, teamClass } from "../components/team";
import { text } from "../i18n/battle";
import { text as race } from "../i18n/race";
import { type Contender, strengthOf, teamStandings } from "../model/progress";
import type { IceLimits } from "../protocol";
import "./team-bar.css";

interface Props {
  /** By seat. */
  racers: readonly Contender[];
  teams: readonly (number | null | undefined)[];
  /** The team with the crown. */
  leader: number | null;
  goalScore: number | null;
  limits?: IceLimits | null;
}

/** Both teams' totals, and a bar that they share in proportion to how well they stand. */
export function TeamBar({ racers, teams, leader, goalScore, limits }: Props) {
  const standings = teamStandings(racers, teams);
  const knockout = goalScore === null ? limits?.knockout : undefined;
  const [left = 0, right = 0] = standings.map((it) => strengthOf(it, knockout));
  const [first, second] = standings.map(({ score, ice, playersIn }, team) => (
    <div key={team} class={`team-total ${teamClass(team)}`} data-team={team}>
      <TeamName team={team} />
      {limits && (
        <span class="team-players" role="img" aria-label={text.playersIn(playersIn)}>
          {Array.from({ length: racers.length / TEAMS.length }, (_, player) => (
            <i key={player} class={player < playersIn ? "in" : ""} />
          ))}
        </span>
      )}
      {knockout ? (
        playersIn > 0 && (
          <b role="img" aria-label={text.iceCount(ice)}>
            <Icon name="snowflake" />
            {ice}
          </b>
        )
      ) : (
        <b>{score}</b>
      )}
      {leader === team ? (
        <span class="team-crown" role="img" aria-label={race.leads}>
          <Icon name="crown" />
        </span>
      ) : (
        <span class="team-crown" />
      )}
    </div>
  ));
  return (
    <div class="team-bar" style={{ "--share": left + right ? left / (left + right) : 0.5 }}>
      {first}
      <div class="team-share team-1">
        <i class="team-0" />
      </div>
      {second}
    </div>
  );
}
