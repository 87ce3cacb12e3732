import { useState } from "preact/hooks";
import { useNow } from "../browser/hooks";
import { useScreenOn } from "../browser/wakeLock";
import { Button, PageLink } from "../components/buttons";
import { JoinStatus } from "../components/JoinStatus";
import { PageLayout } from "../components/PageLayout";
import { Avatar, RatingValue } from "../components/player";
import { definitionOf, titleOf } from "../games";
import { keyOf, queueNamed } from "../games/queues";
import { text as common } from "../i18n/common";
import { text as home } from "../i18n/home";
import { text } from "../i18n/matchmaking";
import { seatName } from "../i18n/names";
import { say } from "../i18n/phrases";
import { minutesAndSeconds } from "../i18n/units";
import { session } from "../net/session";
import { useJson } from "../net/useJson";
import type { Rating, RecordingOffer, Room, Rules, Seat } from "../protocol";
import { playBot } from "../state/bots";
import { useMyRatings } from "../state/hooks";
import { roomSubscription } from "../state/roomSubscription";
import { useQueue, useSeekingAgain } from "./useQueue";
import "./matchmaking.css";

export function SeekPage({ parts: [asked = ""] }: { parts: string[] }) {
  const queue = queueNamed(asked);
  const welcome = session.welcome.value;
  const offer = welcome?.catalogue.games[queue.game];
  const preset = offer && (queue.battle ? "battle" : offer.quick);
  const rules = offer?.presets[preset ?? ""];
  const rating = useMyRatings()[keyOf(queue)];
  const waiting = useQueue(queue, preset);
  const seconds = useSecondsWaited();
  useScreenOn(true);
  if (roomSubscription.joinError.value) return <JoinStatus />;
  const definition = definitionOf(queue.game);
  return (
    <PageLayout title={text.seeking} class="seek">
      <div class="card">
        <header>
          <h1>{text.seeking}</h1>
          <p class="muted">
            {[titleOf(queue), rules && definition.goal(rules)].filter(Boolean).join(" · ")}
          </p>
          {queue.battle && <p class="muted">{say(definition.descriptions.battle)}</p>}
        </header>
        <Versus sides={[welcome && { player: welcome.player, level: null, rating }, null]} />
        <p class="muted">
          <b role="timer" aria-label={text.waited}>
            {minutesAndSeconds(seconds)}
          </b>
          {waiting !== null && text.waiting(waiting)}
        </p>
        <Offer rules={rules} seconds={seconds} />
        <Cancel />
      </div>
    </PageLayout>
  );
}

function useSecondsWaited(): number {
  const now = useNow();
  const [since] = useState(now);
  return Math.floor((now - since) / 1000);
}

/** Shown between a pairing and its countdown. */
export function Matched({ room }: { room: Room }) {
  useSeekingAgain(room.rated ? room.settings.rules : null);
  const me = session.welcome.value?.player.id;
  const seats = room.seats[1]?.player.id === me ? [...room.seats].reverse() : room.seats;
  return (
    <PageLayout title={text.found} class="seek">
      <div class="card">
        <header>
          <h1>{text.found}</h1>
          <p class="muted">{text.starting}</p>
        </header>
        <Versus sides={[seats[0] ?? null, seats[1] ?? null]} />
        {!room.event && <Cancel />}
      </div>
    </PageLayout>
  );
}

type Side = (Pick<Seat, "player" | "level"> & { rating?: Rating | null }) | null;

function Versus({ sides: [left, right] }: { sides: [Side, Side] }) {
  return (
    <div class="versus">
      <Opponent side={left} />
      <em>vs</em>
      <Opponent side={right} />
    </div>
  );
}

function Opponent({ side }: { side: Side }) {
  return (
    <div>
      {side ? (
        <Avatar player={side.player} />
      ) : (
        <span class="avatar unknown" data-initial="?" aria-hidden="true" />
      )}
      <bdi>{side && seatName(side)}</bdi>
      {side?.rating && <RatingValue rating={side.rating} />}
    </div>
  );
}

function Cancel() {
  return (
    <PageLink to="/" class="button" how="replaceState" before={() => roomSubscription.leave()}>
      {common.cancel}
    </PageLink>
  );
}

const OFFER_S = 10;

/** What to play when nobody comes. It is fetched beforehand, so that it appears in one piece. */
function Offer({ rules, seconds }: { rules: Rules | undefined; seconds: number }) {
  const isDueSoon = rules && !rules.battle && seconds >= OFFER_S / 2;
  const { data } = useJson<RecordingOffer>(isDueSoon ? `/api/recordings/${rules.game}` : null);
  const recording = data?.recording;
  return (
    <div class="offer" role="status">
      {seconds >= OFFER_S && rules && (
        <>
          <p>
            {recording
              ? text.recordingOffer(recording.player.name, recording.rating)
              : text.botOffer}
          </p>
          {recording && (
            <Button
              variant="primary"
              press={() => roomSubscription.openRoom({ type: "race_ghost", ...recording.ghost })}
            >
              {text.raceRecording}
            </Button>
          )}
          <Button variant={recording ? "" : "primary"} press={() => playBot(rules)}>
            {home.playBot}
          </Button>
        </>
      )}
    </div>
  );
}
