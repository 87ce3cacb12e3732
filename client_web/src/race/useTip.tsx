import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { tileSprite } from "../board/sprites";
import { useDensity, useTimeout } from "../browser/hooks";
import { readStorage, writeStorage } from "../browser/storage";
import { Icon } from "../components/Icon";
import { TeamBadge } from "../components/team";
import { definitionOf } from "../games";
import { text } from "../i18n/battle";
import { say } from "../i18n/phrases";
import { teamName } from "../i18n/race";
import { waitingIn } from "../model/battle";
import { areAdjacent } from "../model/board";
import type { RoomStore } from "../state/roomStore";

const TIP_MS = 5000;
/** The one tip that cannot wait for another. */
const URGENT = "counter";
const STORAGE_KEY = "tips";

interface Tip {
  id: string;
  picture: JSX.Element;
  words: string;
}

const seenTips = () => readStorage(STORAGE_KEY)?.split(" ") ?? [];

/**
 * One line on something that this browser meets for the first time. It counts as seen once it has
 * been shown for its whole time, so `isHidden` keeps it for later.
 */
export function useTip(store: RoomStore, isHidden: boolean): Tip | undefined {
  const [seen, setSeen] = useState(seenTips);
  const shown = useRef<Tip | undefined>(undefined);
  const unseen = tipsFor(store).filter(({ id }) => !seen.includes(id));
  // A tip stays to be read, even if its tile has gone.
  const isFree = !shown.current || seen.includes(shown.current.id);
  if (isFree || unseen[0]?.id === URGENT) shown.current = unseen[0];
  if (store.replica.value.room.phase !== "playing") shown.current = undefined;
  const tip = isHidden ? undefined : shown.current;
  const markSeen = () => {
    const all = [...seenTips(), tip?.id ?? ""];
    writeStorage(STORAGE_KEY, all.join(" "));
    setSeen(all);
  };
  useTimeout(tip ? TIP_MS : null, markSeen, [tip?.id]);
  return tip;
}

/** The tips that fit what the player has before them, the most urgent first. */
function tipsFor(store: RoomStore): Tip[] {
  const { room, game } = store.replica.value;
  const { rules, teams } = room.settings;
  const [seat, racer] = [store.seat.value ?? -1, store.racer.value];
  if (room.phase !== "playing" || !racer?.racing || !(rules.powers || teams)) return [];
  const { tips } = definitionOf(rules.game);
  const [team, meter, limits] = [store.ownSeat.value?.team, racer.meter, game?.ice_limits];
  const powered = store.animators.value[seat]?.latest.tiles.filter(({ power }) => power) ?? [];
  const paired = powered.find((tile) => powered.some((other) => areAdjacent(tile, other)));
  const found: Tip[] = [];
  const add = (id: string, picture: JSX.Element, words: string) =>
    found.push({ id, picture, words });
  const tile = (power?: string) => <TileIcon game={rules.game} power={power} iced={!power} />;

  if (meter && waitingIn(meter)) add(URGENT, <i class="tip-waiting" />, text.tips.counter);
  if (meter?.iced.length) add(`${rules.game}-ice`, tile(), say(tips.ice));
  if (typeof team === "number")
    add("teams", <TeamBadge team={team} />, text.tips.teams(teamName(team)));
  if (limits) {
    const block = (
      <i class="tip-attack">
        <Icon name="snowflake" />
      </i>
    );
    add(`${rules.game}-attack`, block, say(tips.attack));
    add("meter", <i class="tip-meter" />, text.tips.meter(limits.knockout));
  }
  for (const [power, words] of Object.entries(tips.powers)) {
    if (powered.some((it) => it.power === power))
      add(`${rules.game}-${power}`, tile(power), say(words));
  }
  if (paired && tips.twoPowers) add(`${rules.game}-two`, tile(paired.power), say(tips.twoPowers));
  return found;
}

/** One tile as the board draws it, beside words that explain it. */
function TileIcon({ game, power, iced }: { game: string; power?: string; iced?: boolean }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const definition = definitionOf(game);
  const density = useDensity();
  useLayoutEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    const side = Math.round((canvas.clientWidth || 32) * density);
    const sprite = tileSprite(
      definition,
      { kind: power === "prism" ? "@" : "1", power, iced },
      side,
    );
    canvas.width = canvas.height = side;
    canvas.getContext("2d")?.drawImage(sprite, 0, 0);
  }, [definition, power, iced, density]);
  return <canvas class={`tile-icon ${definition.className}`} ref={ref} />;
}
