import { useMemo, useState } from "preact/hooks";
import { definitionOf } from "../games";
import { playerName } from "../i18n/names";
import { text } from "../i18n/replay";
import { isLarge, MOST_SEATS } from "../model/replica";
import { session } from "../net/session";
import type { Replay, ReplayPlayback } from "../protocol";
import { indexIn } from "./GameTabs";
import { byPlace, firstPicked, narrowed } from "./picking";
import { usePlayback } from "./useReplay";
import "./picker.css";

/**
 * A game of the replay, with the players to show. `picked` is null in a small room, which shows all.
 * `shown` is null while it loads.
 */
export function usePicked(id: string, { replay, games }: ReplayPlayback, number: number) {
  const [picked, pick] = useState(() =>
    isLarge(replay.settings) && games.length > 0 ? firstPicked(replay, ownSeatIn(replay)) : null,
  );
  const fetched = usePlayback(picked ? id : undefined, picked);
  const game = (picked ? fetched.data?.games : games)?.[number];
  const shown = useMemo(
    () => (game ? (picked ? narrowed(replay, game, picked) : { replay, game }) : null),
    [game],
  );
  return { picked, pick, shown, fetched };
}

/** A replay has no ids, so without a hint in the address this goes by the name. */
export function ownSeatIn({ players }: Replay): number | null {
  const own = session.welcome.value?.player.name;
  const named = players.findIndex(({ name, ghost }) => name === own && !ghost);
  return indexIn(location.search, "player", players.length) ?? (named < 0 ? null : named);
}

interface Props {
  replay: Replay;
  picked: readonly number[];
  pick: (seats: number[]) => void;
}

/** Everyone by place, with a tick for those who are shown. */
export function Picker({ replay, picked, pick }: Props) {
  const { score } = definitionOf(replay.settings.rules.game);
  return (
    <details class="picker">
      <summary>{text.shown(picked.length, replay.players.length)}</summary>
      <fieldset aria-label={text.pickUpTo(MOST_SEATS.small)}>
        <p class="muted">{text.pickUpTo(MOST_SEATS.small)}</p>
        {byPlace(replay).map((seat) => {
          const isPicked = picked.includes(seat);
          const player = replay.players[seat];
          return (
            <label key={seat}>
              <input
                type="checkbox"
                checked={isPicked}
                disabled={picked.length === (isPicked ? 1 : MOST_SEATS.small)}
                onChange={() =>
                  pick(isPicked ? picked.filter((it) => it !== seat) : [...picked, seat])
                }
              />
              <b>{replay.places[seat]}</b> <bdi>{player && playerName(player)}</bdi>{" "}
              <small class="muted">{score(replay.games[0]?.scores[seat] ?? 0)}</small>
            </label>
          );
        })}
      </fieldset>
    </details>
  );
}
