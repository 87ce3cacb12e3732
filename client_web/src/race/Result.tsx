import { useEffect, useRef } from "preact/hooks";
import { focusQuietly } from "../browser/focus";
import { PageLink } from "../parts/PageLink";
import { Proof } from "../parts/Proof";
import { RatingChange, RatingValue } from "../parts/RatingValue";
import type { Room } from "../protocol";
import type { Table } from "../state/table";
import { text } from "../text/result";
import { text as shell } from "../text/shell";
import { verdictOf } from "../text/verdict";
import { Rematch, RematchNews } from "./Rematch";
import { Standings } from "./Standings";
import "./result.css";

export function Result({ table }: { table: Table }) {
  const { room } = table.mirror.value;
  const seat = table.seat.value;
  const heading = useRef<HTMLHeadingElement>(null);
  // Not a button: the keys that were still playing the game would press it.
  useEffect(() => focusQuietly(heading.current), []);
  if (!room.result) return null;
  const { outcome, places } = room.result;
  const isIdle = room.games[room.games.length - 1]?.outcome === "void";
  const hasWon = outcome === "won" && places[seat ?? -1] === 1;
  const playedRated = room.rated && seat !== null;
  return (
    <div class="result">
      <section class={hasWon ? "card won" : "card"} aria-label={text.result}>
        <div class="verdict" role="alert">
          <h1 ref={heading}>{verdictOf(room.result, room.seats, table.seat.value)}</h1>
        </div>
        {outcome === "void" ? (
          <p>{isIdle ? text.idle : text.ended}</p>
        ) : (
          <Standings table={table} places={places} />
        )}
        {playedRated && outcome !== "void" && <NewRating room={room} seat={seat} />}
        <RematchNews table={table} />
        <div class="actions">
          {playedRated && (
            <PageLink to={`/seek/${room.settings.rules.game}`} class="button primary again">
              {text.playAgain}
            </PageLink>
          )}
          <Rematch table={table} />
          <PageLink to={`/replay/${room.id}`} class="button">
            {text.replay}
          </PageLink>
          <PageLink to="/" class="button">
            {shell.home}
          </PageLink>
        </div>
        <details>
          <summary>{text.fair}</summary>
          <Proof id={room.id} games={room.games} isChosen={room.chosen_seed} />
        </details>
      </section>
    </div>
  );
}

/** It arrives a moment after the result. */
function NewRating({ room, seat }: { room: Room; seat: number }) {
  const [before, after] = [room.seats[seat]?.rating, room.new_ratings?.[seat]];
  return (
    <p class="new-rating" role="status">
      <span class="aside">{text.yourRating}</span>{" "}
      {after ? <RatingValue rating={after} /> : <b class="rating">…</b>}{" "}
      {before && after && <RatingChange change={after.value - before.value} />}
    </p>
  );
}
