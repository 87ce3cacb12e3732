import type { ComponentChildren } from "preact";
import { useSize } from "../browser/hooks";
import { definitionOf, shapeOf } from "../games";
import type { Rules } from "../protocol";
import type { BoardAnimator } from "./animator";
import { ClearEffects } from "./ClearEffects";
import type { BoardController } from "./controller";
import { fitBoard, pointOf, rimOf } from "./fit";
import { InteractiveCells } from "./InteractiveCells";
import { Thumbnail } from "./Thumbnail";
import { Tiles } from "./Tiles";

/** Boards with smaller tiles are not animated: it would be slow and hard to see. */
const SMALLEST_ANIMATED_TILE = { watched: 14, secondary: 26 };

interface Props {
  animator: BoardAnimator;
  rules: Rules;
  /** Set only for the board that this player may move on. */
  controller?: BoardController;
  /** Shows this controller's selection, without taking input. */
  shownController?: BoardController;
  /** The board is shown beside the player's own, whose frame rate matters more. */
  isSecondary?: boolean;
  /** Drawn over the cells. */
  children?: ComponentChildren;
}

/** Draws a board at the largest size that fits its container. */
export function BoardView({
  animator,
  rules,
  controller,
  shownController,
  isSecondary,
  children,
}: Props) {
  const [ref, size] = useSize();
  const definition = definitionOf(rules.game);
  const shape = shapeOf(rules, { width: innerWidth, height: innerHeight });
  const fit = fitBoard(shape, size ?? { width: 0, height: 0 });
  const [across, down] = pointOf([shape.rows, shape.columns], fit);
  const style = {
    "--tile": `${fit.tile}px`,
    "--edge": `${rimOf(fit.tile) + shape.margin * fit.tile}px`,
    "--across": across,
    "--down": down,
  };
  const isSmall =
    !controller && fit.tile < SMALLEST_ANIMATED_TILE[isSecondary ? "secondary" : "watched"];
  const drawProps = { animator, definition, turned: fit.turned };
  return (
    <div class="board-space" ref={ref}>
      {size && size.width > 0 && (
        <div class={`board ${definition.className}`} style={style} inert={!controller}>
          {isSmall && <Thumbnail animator={animator} definition={definition} fit={fit} />}
          {controller && (
            <InteractiveCells
              animator={animator}
              definition={definition}
              fit={fit}
              controller={controller}
            />
          )}
          {!controller && !isSmall && (
            <div class="cells">
              <Tiles {...drawProps} controller={shownController} />
            </div>
          )}
          {!isSmall && <ClearEffects {...drawProps} />}
          {children}
        </div>
      )}
    </div>
  );
}
