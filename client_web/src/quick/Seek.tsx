import { useState } from "preact/hooks";
import { LOOKS, lookOf } from "../games";
import { Avatar } from "../parts/Avatar";
import { PageLink } from "../parts/Brand";
import { Frame } from "../parts/Frame";
import { LevelPicker, playBot } from "../parts/LevelPicker";
import { RatingValue } from "../parts/RatingValue";
import { useNow } from "../parts/useNow";
import { useMyRatings } from "../players/useMyRatings";
import type { Player, Rating, Room } from "../protocol";
import { Door } from "../screens/Door";
import { session } from "../session";
import { text as home } from "../text/home";
import { text } from "../text/quick";
import { text as shell } from "../text/shell";
import { visit } from "../visit";
import { useQueue, useSeekingAgain } from "./useQueue";
import "../styles/quick.css";

const BOT_OFFER_S = 10;

export function SeekPage({ parts: [asked = ""] }: { parts: string[] }) {
  const game = Object.keys(LOOKS).find((known) => known === asked) ?? "link";
  const welcome = session.welcome.value;
  const offer = welcome?.catalogue.games[game];
  const rules = offer?.presets[offer.quick];
  const rating = useMyRatings()[game];
  const waiting = useQueue(game, offer?.quick);
  const seconds = useSecondsWaited();
  if (visit.shutOut.value) return <Door />;
  const look = lookOf(game);
  return (
    <Frame title={text.seeking} class="seek">
      <div class="card">
        <header>
          <h1>{text.seeking}</h1>
          <p class="aside">{[look.title, rules && look.goal(rules)].filter(Boolean).join(" · ")}</p>
        </header>
        <Versus sides={[welcome && { player: welcome.player, rating }, null]} />
        <p class="aside">
          <b role="timer" aria-label={text.waited}>
            {Math.floor(seconds / 60)}:{`${seconds % 60}`.padStart(2, "0")}
          </b>
          {waiting !== null && text.waiting(waiting)}
        </p>
        <div class="offer" role="status">
          {seconds >= BOT_OFFER_S && rules && (
            <>
              <p>{text.botOffer}</p>
              <LevelPicker />
              <button type="button" class="button primary" onClick={() => playBot(rules)}>
                {home.playBot}
              </button>
            </>
          )}
        </div>
        <Cancel />
      </div>
    </Frame>
  );
}

/** The moment between a pairing and its countdown. */
export function Matched({ room }: { room: Room }) {
  useSeekingAgain(room.rated ? room.settings.rules.game : null);
  const me = session.welcome.value?.player.id;
  const seats = room.seats[1]?.player.id === me ? [...room.seats].reverse() : room.seats;
  return (
    <Frame title={text.found} class="seek">
      <div class="card">
        <header>
          <h1>{text.found}</h1>
          <p class="aside">{text.starting}</p>
        </header>
        <Versus sides={[seats[0] ?? null, seats[1] ?? null]} />
        {!room.event && <Cancel />}
      </div>
    </Frame>
  );
}

function useSecondsWaited(): number {
  const now = useNow();
  const [since] = useState(now);
  return Math.floor((now - since) / 1000);
}

function Cancel() {
  return (
    <PageLink to="/" class="button" how="replaceState">
      {shell.cancel}
    </PageLink>
  );
}

type Side = { player: Player; rating?: Rating | null } | null;

function Versus({ sides: [left, right] }: { sides: [Side, Side] }) {
  return (
    <div class="versus">
      <Corner side={left} />
      <em>vs</em>
      <Corner side={right} />
    </div>
  );
}

function Corner({ side }: { side: Side }) {
  return (
    <div>
      {side ? (
        <Avatar player={side.player} />
      ) : (
        <span class="avatar unknown" data-initial="?" aria-hidden="true" />
      )}
      <bdi>{side?.player.name}</bdi>
      {side?.rating && <RatingValue rating={side.rating} />}
    </div>
  );
}
