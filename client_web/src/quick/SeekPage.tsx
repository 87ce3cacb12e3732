import { useState } from "preact/hooks";
import { useNow } from "../browser/timers";
import { gameNamed, lookOf } from "../games";
import { session } from "../net/session";
import { Button } from "../parts/Button";
import { Door } from "../parts/Door";
import { Frame } from "../parts/Frame";
import { LevelPicker } from "../parts/LevelPicker";
import { playBot } from "../state/bots";
import { useMyRatings } from "../state/useMyRatings";
import { visit } from "../state/visit";
import { text as home } from "../text/home";
import { text } from "../text/quick";
import { minutesAndSeconds } from "../text/units";
import { Cancel } from "./Cancel";
import { useQueue } from "./useQueue";
import { Versus } from "./Versus";
import "./quick.css";

const BOT_OFFER_S = 10;

export function SeekPage({ parts: [asked = ""] }: { parts: string[] }) {
  const game = gameNamed(asked);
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
        <Versus sides={[welcome && { player: welcome.player, level: null, rating }, null]} />
        <p class="aside">
          <b role="timer" aria-label={text.waited}>
            {minutesAndSeconds(seconds)}
          </b>
          {waiting !== null && text.waiting(waiting)}
        </p>
        <div class="offer" role="status">
          {seconds >= BOT_OFFER_S && rules && (
            <>
              <p>{text.botOffer}</p>
              <LevelPicker />
              <Button look="primary" press={() => playBot(rules)}>
                {home.playBot}
              </Button>
            </>
          )}
        </div>
        <Cancel />
      </div>
    </Frame>
  );
}

function useSecondsWaited(): number {
  const now = useNow();
  const [since] = useState(now);
  return Math.floor((now - since) / 1000);
}
