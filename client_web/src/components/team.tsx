import { teamName } from "../i18n/race";
import { Icon } from "./Icon";
import "./team.css";

export const TEAMS = [0, 1];

/** The class that gives an element its team's colour, as `--team` and in place of `--seat`. */
export function teamClass(team: number | null | undefined): string {
  return typeof team === "number" ? `team-${team}` : "";
}

/** A team's sign. Its picture and its outline differ too, so the colour is never needed. */
export function TeamBadge({ team }: { team: number }) {
  return (
    <span class={`team-badge ${teamClass(team)}`} role="img" aria-label={teamName(team)}>
      <Icon name={team ? "moon" : "sun"} />
    </span>
  );
}

/** A team's sign and name. */
export function TeamName({ team }: { team: number }) {
  return (
    <span class="team-name">
      <span aria-hidden="true">
        <TeamBadge team={team} />
      </span>
      {teamName(team)}
    </span>
  );
}
