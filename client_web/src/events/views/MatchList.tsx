import type { Contestant, MatchRow } from "../../protocol";
import { text } from "../../text/event";
import { roundName } from "../model/naming";
import { useScene } from "../scene";
import { MatchCard } from "./MatchCard";

export function MatchList({ view, matches }: { view: string; matches: MatchRow[] }) {
  const { event } = useScene();
  if (matches.length === 0) {
    return <p class="empty aside">{view === "live" ? text.noneLive : text.noMatches}</p>;
  }
  const whose = matches[0]?.sides.find(
    (side): side is Contestant => typeof side === "object" && view === `entrant:${side.entrant}`,
  );
  const captionOf = (match: MatchRow) => {
    const group = event.format.kind === "groups" && match.group ? text.group(match.group) : null;
    const isMixed = (whose || view === "live") && match.section !== "arena";
    const round = isMixed && (group ? text.round(match.round) : roundName(match, event));
    return [group, round].filter(Boolean).join(" · ") || match.key;
  };
  return (
    <>
      {whose && <h2>{text.matchesOf(whose.name)}</h2>}
      <ul class="fixtures">
        {matches.map((match) => (
          <li key={match.key}>
            <MatchCard match={match} caption={captionOf(match)} />
          </li>
        ))}
      </ul>
    </>
  );
}
