import { Icon } from "../../parts/Icon";
import { PageLink } from "../../parts/PageLink";
import type { MatchRow } from "../../protocol";
import { text } from "../../text/event";
import { text as hosting } from "../../text/hosting";
import { managed } from "../managed";
import { billOf, sideName } from "../model/naming";
import { useScene } from "../scene";
import { TimeLeft } from "../TimeLeft";
import "../styles/matches.css";

export function isPlayedBy({ sides }: MatchRow, entrant: number | undefined): boolean {
  return sides.some((side) => typeof side === "object" && side.entrant === entrant);
}

export function MatchCard({ match, caption }: { match: MatchRow; caption: string }) {
  const { me, isHost, isForShow } = useScene();
  const { state, room, automatic } = match;
  const isIdle = automatic || state === "skipped" || state === "cancelled";
  const isManaged = isHost && !isIdle && state !== "pending";
  const classes = [
    "fixture",
    state,
    isIdle && "idle",
    isManaged && "managed",
    isPlayedBy(match, me) && "own",
  ];
  return (
    <div class={classes.filter(Boolean).join(" ")} data-match={match.key}>
      <div class="fixture-head">
        <span>{caption}</span>
        <b>
          <Stage match={match} />
        </b>
      </div>
      <SideLine match={match} index={0} />
      <SideLine match={match} index={1} />
      {room && !isForShow && (state === "live" || state === "done") && (
        <PageLink to={`/${state === "live" ? "room" : "replay"}/${room}`} class="fixture-link">
          <span class="spoken">
            {(state === "live" ? text.watch : text.replayOf)(billOf(match))}
          </span>
        </PageLink>
      )}
      {isManaged && (
        <button
          type="button"
          class="fixture-tool"
          aria-label={hosting.manage(billOf(match))}
          onClick={() => {
            managed.value = match;
          }}
        >
          <Icon name="more" />
        </button>
      )}
    </div>
  );
}

function Stage({ match }: { match: MatchRow }) {
  const { following, event, isForShow } = useScene();
  const { state, result, deadline } = match;
  if (state === "waiting") {
    if (event.paused) return text.phases.paused;
    if (match.absent.length === 0) return text.states.starting;
    return (
      <>
        {text.states.waiting} {deadline && <TimeLeft until={deadline} following={following} />}
      </>
    );
  }
  if (state === "live" || state === "referred" || state === "cancelled") return text.states[state];
  if (state === "pending")
    return match.section === "final" && match.round > 1 && match.sides.includes("unknown")
      ? text.ifNeeded
      : null;
  if (!result || match.sides.includes("nobody")) return null;
  if (result.forfeit) return text.states.forfeit;
  if (result.winner === null) return text.states.drawn;
  return match.room && !isForShow ? `▸ ${text.states.replay}` : null;
}

function SideLine({ match, index }: { match: MatchRow; index: number }) {
  const { me } = useScene();
  const { result, winner, state } = match;
  const side = match.sides[index];
  const player = typeof side === "object" ? side : null;
  const hasWon = state === "done" && winner === index;
  const hasLost = state === "done" && !hasWon && (winner !== null || result?.forfeit);
  const score = result && !result.forfeit && !match.automatic ? result.games[index] : null;
  const classes = ["side", !player && "vacant", hasWon && "through", hasLost && "beaten"];
  return (
    <div class={[...classes, player && player.entrant === me && "me"].filter(Boolean).join(" ")}>
      <small>{player?.seed}</small>
      <bdi>{sideName(match, index)}</bdi>
      {match.absent.includes(index) && <em>{text.away}</em>}
      {player && state === "done" && <b>{score ?? (hasWon ? "✓" : "–")}</b>}
      {hasWon && <span class="spoken">{text.won}</span>}
    </div>
  );
}
