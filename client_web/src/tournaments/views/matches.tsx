import { PageLink } from "../../components/buttons";
import { Icon } from "../../components/Icon";
import { text as heatsText } from "../../i18n/heats";
import { text as hosting } from "../../i18n/hosting";
import { text } from "../../i18n/tournament";
import type { Contestant, MatchRow } from "../../protocol";
import { managedRow, soughtProps, useTournament } from "../context";
import { stakesOf } from "../heats/labels";
import { roundName, sideName, versusText } from "../model/labels";
import { TimeLeft } from "../TimeLeft";
import { EntrantName } from "./EntrantName";
import "../styles/matches.css";

export function MatchList({ view, matches }: { view: string; matches: MatchRow[] }) {
  const { tournament } = useTournament();
  if (matches.length === 0) {
    return <p class="empty muted">{view === "live" ? text.noneLive : text.noMatches}</p>;
  }
  const whose = matches[0]?.sides.find(
    (side): side is Contestant => typeof side === "object" && view === `entrant:${side.entrant}`,
  );
  const captionOf = (match: MatchRow) => {
    const group =
      tournament.format.kind === "groups" && match.group ? text.group(match.group) : null;
    const isMixed = (whose || view === "live" || match.heat) && match.section !== "arena";
    const round = isMixed && (group ? text.round(match.round) : roundName(match, tournament));
    return [group, round].filter(Boolean).join(" · ") || match.key;
  };
  return (
    <>
      {whose && <h2>{text.matchesOf(whose.name)}</h2>}
      <ul class="match-cards">
        {matches.map((match) => (
          <li key={match.key}>
            <MatchCard match={match} caption={captionOf(match)} />
          </li>
        ))}
      </ul>
    </>
  );
}

export function isPlayedBy({ sides }: MatchRow, entrant: number | undefined): boolean {
  return sides.some((side) => typeof side === "object" && side.entrant === entrant);
}

export function MatchCard({ match, caption }: { match: MatchRow; caption: string }) {
  const { me, isHost, isForAudience } = useTournament();
  const { state, room, automatic } = match;
  const isIdle = automatic || state === "skipped" || state === "cancelled";
  const isManaged = isHost && !isIdle && state !== "pending" && match.section !== "friendly";
  const classes = [
    "match-card",
    state,
    match.heat && "heat",
    (isIdle || match.annulled) && "idle",
    isManaged && "managed",
    isPlayedBy(match, me) && "own",
  ];
  return (
    <div class={classes.filter(Boolean).join(" ")} data-match={match.key}>
      <div class="match-head">
        <span>{caption}</span>
        <b>
          <MatchStatus match={match} />
        </b>
      </div>
      {match.heat ? (
        <HeatLines match={match} />
      ) : (
        [0, 1].map((index) => <SideLine key={index} match={match} index={index} />)
      )}
      {room && !isForAudience && (state === "live" || state === "done") && (
        <PageLink to={`/${state === "live" ? "room" : "replay"}/${room}`} class="match-link">
          <span class="sr-only">
            {(state === "live" ? text.watch : text.replayOf)(versusText(match))}
          </span>
        </PageLink>
      )}
      {isManaged && (
        <button
          type="button"
          class="match-menu"
          aria-label={hosting.manage(versusText(match))}
          onClick={() => {
            managedRow.value = match;
          }}
        >
          <Icon name="more" />
        </button>
      )}
    </div>
  );
}

function MatchStatus({ match }: { match: MatchRow }) {
  const { subscription, tournament, isForAudience } = useTournament();
  const { state, result, deadline } = match;
  if (match.annulled && !match.sides.includes("nobody")) return text.states.annulled;
  if (state === "waiting") {
    if (tournament.paused) return text.phases.paused;
    if (match.absent.length === 0) return text.states.starting;
    return (
      <>
        {text.states.waiting}{" "}
        {deadline && <TimeLeft until={deadline} subscription={subscription} />}
      </>
    );
  }
  if (state === "live" || state === "referred" || state === "cancelled") return text.states[state];
  if (state === "pending")
    return match.section === "final" && match.round > 1 && match.sides.includes("unknown")
      ? text.ifNeeded
      : null;
  if (match.heat) return match.room && `▸ ${text.states.replay}`;
  if (!result || match.sides.includes("nobody")) return null;
  if (result.forfeit) return text.states.forfeit;
  if (result.winner === null)
    return match.winner === null ? text.states.drawn : text.states.drawnBySeed;
  return match.room && !isForAudience ? `▸ ${text.states.replay}` : null;
}

function SideLine({ match, index }: { match: MatchRow; index: number }) {
  const { me } = useTournament();
  const { result, winner, state } = match;
  const side = match.sides[index];
  const player = typeof side === "object" ? side : null;
  const hasWon = state === "done" && winner === index;
  const hasLost = state === "done" && !hasWon && (winner !== null || result?.forfeit);
  const score = result && !result.forfeit && !match.automatic ? result.games[index] : null;
  const classes = ["side", !player && "vacant", hasWon && "winner", hasLost && "loser"];
  return (
    <div
      class={[...classes, player && player.entrant === me && "me"].filter(Boolean).join(" ")}
      {...soughtProps(player?.entrant)}
    >
      <small>{player?.seed}</small>
      <EntrantName name={sideName(match, index)} />
      {match.absent.includes(index) && <em>{text.away}</em>}
      {player && state === "done" && <b>{score ?? (hasWon ? "✓" : "–")}</b>}
      {hasWon && <span class="sr-only">{text.won}</span>}
    </div>
  );
}

/** The body of a heat's card: its size, and once it is over, its first three. */
function HeatLines({ match }: { match: MatchRow }) {
  const { heat, sides, state } = match;
  const summary = [heatsText.racers(heat?.racers ?? 0), stakesOf(match)]
    .filter(Boolean)
    .join(" · ");
  return (
    <>
      <p class="side muted">{summary}</p>
      {state === "done" && sides.length === 0 && <p class="side muted">{heatsText.noPlaces}</p>}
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
