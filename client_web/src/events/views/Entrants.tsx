import { IconButton } from "../../parts/IconButton";
import type { EntrantRow, EventView } from "../../protocol";
import { text } from "../../text/event";
import { text as hosting } from "../../text/hosting";
import { text as shell } from "../../text/shell";
import { managed } from "../managed";
import { useScene } from "../scene";
import { ViewLink } from "../ViewLink";
import "../styles/tables.css";

function presenceOf(entrant: EntrantRow, event: EventView): keyof typeof text.statuses | null {
  const { phase, terms, format } = event;
  if (entrant.status !== "playing") return entrant.status;
  if (phase !== "signup" && entrant.seed === null) return "leftOut";
  if (phase === "finished") return null;
  if (!entrant.claimed) return "unclaimed";
  if (!entrant.checked_in && phase === "signup" && terms.check_in) return "notCheckedIn";
  if (!entrant.checked_in && phase === "running" && format.kind === "arena") return "onBreak";
  return entrant.here ? "here" : "away";
}

/** `first` is the place of the first of them in the whole list. */
export function Entrants({ entrants, first }: { entrants: EntrantRow[]; first: number }) {
  const { event, me, isHost } = useScene();
  if (entrants.length === 0) return <p class="empty aside">{text.noEntrants}</p>;
  return (
    <ol class="card entrants">
      {entrants.map((entrant, index) => {
        const presence = presenceOf(entrant, event);
        const name = <bdi>{entrant.name}</bdi>;
        const view = `entrant:${entrant.entrant}`;
        return (
          <li key={entrant.key} class={entrant.entrant === me ? "own" : undefined}>
            <small class="aside">
              {event.phase === "signup" ? first + index + 1 : entrant.seed}
            </small>
            <span class="name">
              {entrant.seed === null ? name : <ViewLink view={view}>{name}</ViewLink>}
              {entrant.bot && <small class="tag">{shell.bot}</small>}
              {entrant.entrant === me && <small class="tag">{shell.you}</small>}
            </span>
            {presence && <small class={`presence ${presence}`}>{text.statuses[presence]}</small>}
            {isHost && (
              <IconButton
                icon="more"
                label={hosting.manage(entrant.name)}
                press={() => {
                  managed.value = entrant;
                }}
              />
            )}
          </li>
        );
      })}
    </ol>
  );
}
