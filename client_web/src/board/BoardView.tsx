import type { ComponentChildren } from "preact";
import { lookOf, shapeOf } from "../games";
import type { Rules } from "../protocol";
import { Flourishes } from "./Flourishes";
import { fitBoard, pointOf, rimOf } from "./fit";
import type { Hand } from "./hand";
import { PlayedCells } from "./PlayedCells";
import type { Stage } from "./stage";
import { Thumbnail } from "./Thumbnail";
import { Tiles } from "./Tiles";
import { useSize } from "./useSize";

/** On a board smaller than this, motion costs frames and shows little. */
const SMALLEST_ANIMATED_TILE = { watched: 14, aside: 26 };

interface Props {
  stage: Stage;
  rules: Rules;
  /** Given only for the board that this player may move on. */
  hand?: Hand;
  /** A hand whose picks are shown, though the board takes no input. */
  shownHand?: Hand;
  /** It stands beside a board in play, which needs the frames more. */
  aside?: boolean;
  /** Laid over the cells. */
  children?: ComponentChildren;
}

/** A board, as large as fits the box that it is put in. */
export function BoardView({ stage, rules, hand, shownHand, aside, children }: Props) {
  const [ref, size] = useSize();
  const look = lookOf(rules.game);
  const shape = shapeOf(rules, { width: innerWidth, height: innerHeight });
  const fit = fitBoard(shape, size ?? { width: 0, height: 0 });
  const [across, down] = pointOf([shape.rows, shape.columns], fit);
  const style = {
    "--tile": `${fit.tile}px`,
    "--edge": `${rimOf(fit.tile) + shape.margin * fit.tile}px`,
    "--across": across,
    "--down": down,
  };
  const isSmall = !hand && fit.tile < SMALLEST_ANIMATED_TILE[aside ? "aside" : "watched"];
  const drawing = { stage, look, turned: fit.turned };
  return (
    <div class="board-space" ref={ref}>
      {size && size.width > 0 && (
        <div class={`board ${look.face}`} style={style} inert={!hand}>
          {isSmall && <Thumbnail stage={stage} look={look} fit={fit} />}
          {hand && <PlayedCells stage={stage} look={look} fit={fit} hand={hand} />}
          {!hand && !isSmall && (
            <div class="cells">
              <Tiles {...drawing} hand={shownHand} />
            </div>
          )}
          {!isSmall && <Flourishes {...drawing} />}
          {children}
        </div>
      )}
    </div>
  );
}
