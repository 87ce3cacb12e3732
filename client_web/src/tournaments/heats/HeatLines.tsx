import { text } from "../../i18n/heats";
import type { MatchRow } from "../../protocol";
import { EntrantName } from "../views/EntrantName";
import { stakesOf } from "./labels";
import "./heats.css";

/** The body of a heat's card: its size, and once it is over, its first three. */
export function HeatLines({ match }: { match: MatchRow }) {
  const { heat, sides, state } = match;
  const summary = [text.racers(heat?.racers ?? 0), stakesOf(match)].filter(Boolean).join(" · ");
  return (
    <>
      <p class="side muted">{summary}</p>
      {state === "done" && sides.length === 0 && <p class="side muted">{text.noPlaces}</p>}
      {sides.map(
        (side, index) =>
          typeof side === "object" && (
            <div key={side.entrant} class={heat?.places[index] === 1 ? "side winner" : "side"}>
              <small>{heat?.places[index]}</small>
              <EntrantName name={side.name} />
            </div>
          ),
      )}
    </>
  );
}
