import { useMemo } from "preact/hooks";
import { BoardView } from "../board/BoardView";
import { useSize } from "../board/useSize";
import { shapeOf } from "../games";
import { leaderOf } from "../model/progress";
import { seatName } from "../text/names";
import { text as race } from "../text/race";
import { text } from "../text/watch";
import type { Contender, Contest } from "./contest";
import { Plate } from "./Plate";
import { inPixels, type Place, placeBoards } from "./place";

interface Props {
  contest: Contest;
  enlarged: number | null;
  /** Without it the boards take no input. */
  enlarge?: (seat: number | null) => void;
}

/** Every seat's board, as large as fits the box that they are put in. */
export function Boards({ contest, enlarged, enlarge }: Props) {
  const [ref, space] = useSize();
  const { contenders, settings } = contest;
  const shape = shapeOf(settings.rules, { width: innerWidth, height: innerHeight });
  const places = space ? placeBoards(contenders.length, enlarged, shape, space) : [];
  const hasChoice = enlarge && contenders.length > 1;
  return (
    <div class="booths" ref={ref}>
      {contenders.map((contender, seat) => {
        const place = places[seat];
        const isLarge = seat === enlarged;
        const toggle = hasChoice ? () => enlarge(isLarge ? null : seat) : undefined;
        return (
          place && <Booth key={seat} {...{ contest, contender, seat, place, isLarge, toggle }} />
        );
      })}
    </div>
  );
}

/** A plate leaves out more at each of these widths, counted in its own heights. */
const SQUEEZES = [
  ["slim", 7.5],
  ["narrow", 4.8],
  ["tiny", 2.9],
] as const;

interface BoothProps {
  contest: Contest;
  contender: Contender;
  seat: number;
  place: Place;
  isLarge: boolean;
  toggle?: () => void;
}

function Booth({ contest, contender, seat, place, isLarge, toggle }: BoothProps) {
  const { stage, note } = contender;
  const { rules } = contest.settings;
  const { left, top, width, height, caption } = place;
  // A move on one board must not draw the others again.
  const board = useMemo(
    () => stage && <BoardView stage={stage} rules={rules} />,
    [stage, rules, width, height],
  );
  const squeezes = SQUEEZES.flatMap(([name, captions]) => (width < captions * caption ? name : []));
  return (
    <div
      class={`booth seat-${seat} ${squeezes.join(" ")}`}
      style={inPixels({ left, top, width, "--caption": caption })}
      data-seat={seat}
    >
      <Plate
        contest={contest}
        contender={contender}
        leads={leaderOf(contest.contenders) === seat}
      />
      <div class="booth-board" style={inPixels({ height })}>
        {board}
        {note && <span class="booth-note">{race[note]}</span>}
      </div>
      {toggle && (
        <button
          type="button"
          class="enlarge"
          aria-label={text.enlarge(seatName(contender.seat))}
          aria-pressed={isLarge}
          onClick={toggle}
        />
      )}
    </div>
  );
}
