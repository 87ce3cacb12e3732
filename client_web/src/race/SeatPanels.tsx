import { useState } from "preact/hooks";
import { Attacks } from "../battle/Attacks";
import { KNOCKOUT_MS } from "../battle/timing";
import { arrange, gapIn, gridOf } from "../board/arrange";
import type { Size } from "../board/fit";
import { useTimeout } from "../browser/hooks";
import { shapeOf } from "../games";
import { isContested } from "../model/progress";
import { isLarge } from "../model/replica";
import type { RoomStore } from "../state/roomStore";
import { SeatPanel } from "./SeatPanel";

const FOOTNOTE = 16;
/** Where there is room, a battle's only rival has a board of nearly the player's size. */
const OPPONENT_SHARE = 0.85;

interface Props {
  store: RoomStore;
  space: Size;
  stalled: boolean;
}

/** The player's own board as large as it fits, and the others around it, teammates first. */
export function SeatPanels({ store, space, stalled }: Props) {
  const { room, game } = store.replica.value;
  const mySeat = store.seat.value;
  const isWatching = useIsWatching(store);
  const teamOf = (seat: number | null) => room.seats[seat ?? -1]?.team;
  const isRival = (seat: number) => Number(teamOf(seat) !== teamOf(mySeat));
  const others = (isLarge(room.settings) ? [] : room.seats)
    .map((_, seat) => seat)
    .filter((seat) => isWatching || seat !== mySeat)
    .sort((a, b) => isRival(a) - isRival(b));

  const isSmall = Math.min(space.width, space.height) < 500;
  const [ownCaption, heading] = isSmall ? [26, 20] : [36, 28];
  const isCrowded = isSmall && others.length > 2;
  const [ownMeter, meter] = !game?.ice_limits
    ? [0, 0]
    : isSmall
      ? [22, isCrowded ? 12 : 18]
      : [32, 22];
  // A rival's panel is narrow, so its notes get their own line.
  const footnote = game?.goal_moves || room.settings.first_to > 1 ? FOOTNOTE : 0;
  const captions = { own: ownCaption + ownMeter, heading: heading + meter, footnote };
  const shape = shapeOf(room.settings.rules);
  const gap = gapIn(space);
  const { own, rivals, rivalsAre } = isWatching
    ? {
        own: null,
        rivals: gridOf(others.length, shape, space, captions.heading + footnote, gap),
        rivalsAre: "above",
      }
    : arrange(
        shape,
        others.length,
        space,
        captions,
        game?.ice_limits && others.length === 1 ? OPPONENT_SHARE : undefined,
      );
  const style = {
    gap: `${gap}px`,
    "--own-caption": `${ownCaption}px`,
    "--heading": `${heading}px`,
    "--own-meter": `${ownMeter}px`,
    "--rival-meter": `${meter}px`,
  };
  return (
    <div class={`seat-panels ${rivalsAre}`} style={style} inert={stalled}>
      {own && mySeat !== null && (
        <SeatPanel store={store} seat={mySeat} size={own} isMain covered={stalled} />
      )}
      {others.length > 0 && (
        <div
          class="others"
          style={{ "--width": `${rivals.columns * (rivals.board.width + gap) - gap}px` }}
        >
          {others.map((seat) => (
            <SeatPanel
              key={seat}
              store={store}
              seat={seat}
              size={rivals.board}
              isInStrip={rivalsAre === "strip"}
            />
          ))}
        </div>
      )}
      {game?.ice_limits && <Attacks feed={store.exchanges} me={isWatching ? null : mySeat} />}
    </div>
  );
}

/** The player is knocked out of a game that goes on. */
export function isLeftOut(store: RoomStore): boolean {
  const { room, game } = store.replica.value;
  if (room.phase !== "playing" || !game || !store.racer.value?.meter?.out) return false;
  const teams = room.seats.map(({ team }) => team);
  return isContested(game.racers, teams);
}

/** A player who is left out gives the room to the other boards. */
function useIsWatching(store: RoomStore): boolean {
  const [isWatching, setWatching] = useState(isLeftOut(store));
  useTimeout(isLeftOut(store) ? KNOCKOUT_MS : null, () => setWatching(true));
  return isWatching;
}
