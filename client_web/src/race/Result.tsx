import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { focusForReading } from "../browser/dom";
import { PageLink } from "../components/buttons";
import { Proof } from "../components/Proof";
import { RatingChange, RatingValue } from "../components/player";
import { Reasons } from "../components/Reasons";
import { seekPath } from "../games/queues";
import { text as common } from "../i18n/common";
import { explainMatch } from "../i18n/explanation";
import { outcomeText } from "../i18n/race";
import { text } from "../i18n/result";
import { isWonBy } from "../model/progress";
import type { Room } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import { roomSubscription } from "../state/roomSubscription";
import { newsOf, withRuling } from "../state/tournamentMatch";
import type { RaceExtra } from "./extras";
import { Rematch, RematchStatusLine } from "./Rematch";
import { Standings } from "./Standings";
import "./result.css";

interface Props {
  store: RoomStore;
  extras?: readonly RaceExtra[];
}

export function Result({ store, extras = [] }: Props) {
  const { room } = store.replica.value;
  const seat = store.seat.value;
  if (!room.result) return null;
  const { outcome, places } = room.result;
  const rulingTitle = newsOf(room.id)?.title;
  const hasWon = !rulingTitle && isWonBy(room.result, seat);
  const playedRated = room.rated && seat !== null;
  const title = rulingTitle ?? extras.find((extra) => extra.title)?.title?.(store);
  const isGold = extras.find((extra) => extra.celebrates)?.celebrates?.(store) ?? hasWon;
  const isRematchMain = !room.rated && !extras.some((extra) => extra.leads?.(store));
  const hidden = new Set(extras.flatMap((extra) => extra.hides?.(store) ?? []));
  // Today's daily board keeps its seed, and so its replay, from spectators too.
  if (room.daily && !room.games[0]?.seed) hidden.add("replay");
  const footer = extras.map(({ Footer }) => Footer && <Footer key={Footer} store={store} />);
  return (
    <ResultCard
      store={store}
      title={title ?? outcomeText(room.result, room.seats, seat)}
      isGold={isGold}
      footer={footer}
    >
      {!hidden.has("reasons") && (
        <Reasons of={withRuling(room.id, explainMatch(room, room.result))} />
      )}
      {outcome !== "void" && !hidden.has("standings") && (
        <Standings store={store} places={places} />
      )}
      {playedRated && outcome !== "void" && <NewRating room={room} seat={seat} />}
      {extras.map(({ Panel }) => Panel && <Panel key={Panel} store={store} />)}
      <RematchStatusLine store={store} />
      <div class="actions">
        {extras.map(({ Actions }) => Actions && <Actions key={Actions} store={store} />)}
        {playedRated && (
          <PageLink to={seekPath(room.settings.rules)} class="button primary again">
            {text.playAgain}
          </PageLink>
        )}
        {!hidden.has("rematch") && <Rematch store={store} isMain={isRematchMain} />}
        {outcome !== "void" && !hidden.has("replay") && (
          <PageLink to={analysisPath(room, seat)} class="button">
            {text.analysis}
          </PageLink>
        )}
        {!hidden.has("replay") && (
          <PageLink to={`/replay/${room.id}`} class="button">
            {text.replay}
          </PageLink>
        )}
        <PageLink to="/" class="button" before={() => roomSubscription.leave()}>
          {common.home}
        </PageLink>
      </div>
    </ResultCard>
  );
}

interface CardProps {
  store: RoomStore;
  title: string;
  isGold: boolean;
  children: ComponentChildren;
  /** Shown after the proof. */
  footer?: ComponentChildren;
}

/** Covers the boards with a heading, the result's own parts, and the proof that it was fair. */
export function ResultCard({ store, title, isGold, children, footer }: CardProps) {
  const { room } = store.replica.value;
  const heading = useRef<HTMLHeadingElement>(null);
  // Focus the heading and not a button, which the keys still playing the game would press.
  useEffect(() => focusForReading(heading.current), []);
  return (
    <div class="result">
      <section class={isGold ? "card won" : "card"} aria-label={text.result}>
        <div class="result-title" role="alert">
          <h1 ref={heading}>{title}</h1>
        </div>
        {children}
        <details>
          <summary>{text.fair}</summary>
          <Proof
            id={room.id}
            games={room.games}
            isChosen={room.chosen_seed}
            seen={store.seenCommitments}
          />
        </details>
        {footer}
      </section>
    </div>
  );
}

/** Of the game that has just ended, and for a player of their own moves. */
function analysisPath({ id, games }: Room, seat: number | null): string {
  return `/replay/${id}/analysis?game=${games.length}${seat === null ? "" : `&player=${seat + 1}`}`;
}

/** The new rating, which arrives shortly after the result. */
function NewRating({ room, seat }: { room: Room; seat: number }) {
  const [before, after] = [room.seats[seat]?.rating, room.new_ratings?.[seat]];
  return (
    <p class="new-rating" role="status">
      <span class="muted">{text.yourRating}</span>{" "}
      {after ? <RatingValue rating={after} /> : <b class="rating">…</b>}{" "}
      {before && after && <RatingChange change={after.value - before.value} />}
    </p>
  );
}
