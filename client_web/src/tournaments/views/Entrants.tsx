import { IconButton } from "../../components/buttons";
import { NameTags } from "../../components/RankTable";
import { text as hosting } from "../../i18n/hosting";
import { text } from "../../i18n/tournament";
import type { EntrantRow, TournamentView } from "../../protocol";
import { managedRow, soughtProps, useTournament } from "../context";
import { ViewLink } from "../ViewLink";
import { EntrantName } from "./EntrantName";
import "../styles/tables.css";

function presenceOf(
  entrant: EntrantRow,
  tournament: TournamentView,
): keyof typeof text.statuses | null {
  const { phase, terms, format } = tournament;
  if (entrant.status !== "playing") return entrant.annulled ? "annulled" : entrant.status;
  if (phase !== "signup" && entrant.seed === null) return "leftOut";
  if (phase === "finished") return null;
  if (!entrant.claimed) return tournament.club ? "notHereYet" : "unclaimed";
  if (!entrant.checked_in && phase === "signup" && terms.check_in) return "notCheckedIn";
  if (!entrant.checked_in && phase === "running" && format.kind === "arena") return "onBreak";
  return entrant.here ? "here" : "away";
}

/** `first` is the place of the first of them in the whole list. */
export function Entrants({ entrants, first }: { entrants: EntrantRow[]; first: number }) {
  const { tournament, me, isHost } = useTournament();
  if (entrants.length === 0) return <p class="empty muted">{text.noEntrants}</p>;
  return (
    <ol class="card entrants">
      {entrants.map((entrant, index) => {
        const presence = presenceOf(entrant, tournament);
        const name = <EntrantName name={entrant.name} />;
        const view = `entrant:${entrant.entrant}`;
        return (
          <li
            key={entrant.key}
            class={entrant.entrant === me ? "own" : undefined}
            {...soughtProps(entrant.entrant)}
          >
            <small class="muted">
              {tournament.phase === "signup" ? first + index + 1 : entrant.seed}
            </small>
            <span class="name">
              {entrant.seed === null ? name : <ViewLink view={view}>{name}</ViewLink>}
              <NameTags isBot={entrant.bot} isOwn={entrant.entrant === me} />
            </span>
            {presence && <small class={`presence ${presence}`}>{text.statuses[presence]}</small>}
            {isHost && (
              <IconButton
                icon="more"
                label={hosting.manage(entrant.name)}
                press={() => {
                  managedRow.value = entrant;
                }}
              />
            )}
          </li>
        );
      })}
    </ol>
  );
}
