import { useMemo } from "preact/hooks";
import { Attacks } from "../battle/Attacks";
import { DangerFrame } from "../battle/DangerFrame";
import { BoardView } from "../board/BoardView";
import { useSize } from "../browser/hooks";
import { teamClass } from "../components/team";
import { shapeOf } from "../games";
import { seatName } from "../i18n/names";
import { text as race } from "../i18n/race";
import { text } from "../i18n/watch";
import { SeatMeter, TeamTotals } from "./battleParts";
import { byTeam, type GameView, type SeatView, seatsOf } from "./gameView";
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
  const { seatViews, settings, ice_limits } = gameView;
  const shape = shapeOf(settings.rules, { width: innerWidth, height: innerHeight });
  const order = byTeam(seatsOf(gameView));
  const large = enlarged === null ? null : order.indexOf(enlarged);
  const places = space
    ? placeBoards(order.length, large, shape, space, captionScale(gameView))
    : [];
  const hasChoice = enlarge && seatViews.length > 1;
  return (
    <div class="boards">
      <TeamTotals gameView={gameView} />
      <div class="board-slots" ref={ref}>
        {order.map((seat, at) => {
          const [seatView, place] = [seatViews[seat], places[at]];
          const isLarge = seat === enlarged;
          const toggle = hasChoice ? () => enlarge(isLarge ? null : seat) : undefined;
          return (
            seatView &&
            place && (
              <BoardSlot key={seat} {...{ gameView, seatView, seat, place, isLarge, toggle }} />
            )
          );
        })}
        {ice_limits && <Attacks feed={gameView.exchanges} />}
      </div>
    </div>
  );
}

/** A meter is half as high as the player bar above it. */
const captionScale = ({ ice_limits }: GameView) => (ice_limits ? 1.5 : 1);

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
  const { animator, note, meter } = seatView;
  const { rules } = gameView.settings;
  const limits = gameView.ice_limits;
  const { left, top, width, height } = place;
  const caption = place.caption / captionScale(gameView);
  const meterHeight = place.caption - caption;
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
      class={`board-slot seat-${seat} ${teamClass(seatView.seat.team)} ${widthClasses.join(" ")}`}
      style={inPixels({
        left,
        top,
        width,
        "--caption": caption,
        "--meter": meterHeight,
      })}
      data-seat={seat}
    >
      <PlayerBar
        gameView={gameView}
        seatView={seatView}
        leads={gameView.leader === seat}
        needsInitial={widthClasses.includes("tiny")}
      />
      <SeatMeter gameView={gameView} seatView={seatView} isCompact={width < 8 * meterHeight} />
      <div class="slot-board" style={inPixels({ height })}>
        {board}
        {meter && limits && <DangerFrame meter={meter} limits={limits} width={width} />}
        {note && note !== "out" && <span class="slot-note">{race[note]}</span>}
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
