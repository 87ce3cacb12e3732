/** The ladder, on the result of a race against one bot. */

import { Button } from "../components/buttons";
import { areSame } from "../components/gameFields";
import { text as common } from "../i18n/common";
import { text } from "../i18n/solo";
import { session } from "../net/session";
import { useJson } from "../net/useJson";
import type { Room, SoloProgress } from "../protocol";
import type { RaceExtra } from "../race/extras";
import { BOT_LEVELS, nextLevel, playBot } from "../state/bots";
import type { RoomStore } from "../state/roomStore";
import { Ladder } from "./Ladder";

export const extra: RaceExtra = {
  Panel,
  leads: (store) => (levelBeaten(store) ?? Infinity) < BOT_LEVELS.length,
};

/** The server's rule, in `solo/bests.py`. */
function counts({ settings, chosen_seed }: Room): boolean {
  const { rules, hints, paced } = settings;
  const presets = session.welcome.value?.catalogue.games[rules.game]?.presets ?? {};
  return !chosen_seed && !hints && paced && Object.values(presets).some((it) => areSame(it, rules));
}

function levelBeaten(store: RoomStore): number | null {
  const { room } = store.replica.value;
  const hasWon = room.result?.outcome === "won" && room.result.places[store.seat.value ?? -1] === 1;
  return (hasWon && counts(room) && room.seats.find(({ level }) => level)?.level) || null;
}

function Panel({ store }: { store: RoomStore }) {
  const { room } = store.replica.value;
  const { rules } = room.settings;
  const { data } = useJson<SoloProgress>(counts(room) ? "/api/solo" : null);
  if (!counts(room)) return null;
  // The server may not have noted this win yet.
  const won = levelBeaten(store);
  const beaten = [...(data?.games[rules.game]?.beaten ?? []), ...(won ? [won] : [])];
  const next = nextLevel(beaten);
  return (
    <>
      <Ladder rules={rules} beaten={beaten} />
      {won === BOT_LEVELS.length && <p class="ladder-top">{text.topBeaten}</p>}
      {extra.leads?.(store) && (
        <Button variant="primary" press={() => playBot(rules, next)}>
          {text.next(next, common.levels[next])}
        </Button>
      )}
    </>
  );
}
