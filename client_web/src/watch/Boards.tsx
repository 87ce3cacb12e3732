import { useMemo } from "preact/hooks";
import { BoardView } from "../board/BoardView";
import { useSize } from "../browser/hooks";
import { shapeOf } from "../games";
import { seatName } from "../i18n/names";
import { text as race } from "../i18n/race";
import { text } from "../i18n/watch";
import type { GameView, SeatView } from "./gameView";
import { inPixels, type Place, placeBoards } from "./place";
import { PlayerBar } from "./Scoreboard";

interface Props {
  gameView: GameView;
  enlarged: number | null;
  /** Without it the boards take no input. */
  enlarge?: (seat: number | null) => void;
}

/** Draws every seat's board at the largest size that fits the container. */
export function Boards({ gameView, enlarged, enlarge }: Props) {
  const [ref, space] = useSize();
  const { seatViews, settings } = gameView;
  const shape = shapeOf(settings.rules, { width: innerWidth, height: innerHeight });
  const places = space ? placeBoards(seatViews.length, enlarged, shape, space) : [];
  const hasChoice = enlarge && seatViews.length > 1;
  return (
    <div class="board-slots" ref={ref}>
      {seatViews.map((seatView, seat) => {
        const place = places[seat];
        const isLarge = seat === enlarged;
        const toggle = hasChoice ? () => enlarge(isLarge ? null : seat) : undefined;
        return (
          place && (
            <BoardSlot key={seat} {...{ gameView, seatView, seat, place, isLarge, toggle }} />
          )
        );
      })}
    </div>
  );
}

/** A player bar shows less below each of these widths, given as multiples of its height. */
const WIDTH_CLASSES = [
  ["slim", 7.5],
  ["narrow", 4.8],
  ["tiny", 2.9],
] as const;

interface BoardSlotProps {
  gameView: GameView;
  seatView: SeatView;
  seat: number;
  place: Place;
  isLarge: boolean;
  toggle?: () => void;
}

function BoardSlot({ gameView, seatView, seat, place, isLarge, toggle }: BoardSlotProps) {
  const { animator, note } = seatView;
  const { rules } = gameView.settings;
  const { left, top, width, height, caption } = place;
  // A move on one board must not draw the others again.
  const board = useMemo(
    () => animator && <BoardView animator={animator} rules={rules} />,
    [animator, rules, width, height],
  );
  const widthClasses = WIDTH_CLASSES.flatMap(([name, captions]) =>
    width < captions * caption ? name : [],
  );
  return (
    <div
      class={`board-slot seat-${seat} ${widthClasses.join(" ")}`}
      style={inPixels({ left, top, width, "--caption": caption })}
      data-seat={seat}
    >
      <PlayerBar gameView={gameView} seatView={seatView} leads={gameView.leader === seat} />
      <div class="slot-board" style={inPixels({ height })}>
        {board}
        {note && <span class="slot-note">{race[note]}</span>}
      </div>
      {toggle && (
        <button
          type="button"
          class="enlarge"
          aria-label={text.enlarge(seatName(seatView.seat))}
          aria-pressed={isLarge}
          onClick={toggle}
        />
      )}
    </div>
  );
}
