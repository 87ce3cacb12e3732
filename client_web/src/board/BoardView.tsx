import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useDensity, useSize } from "../browser/hooks";
import { definitionOf, shapeOf } from "../games";
import { text } from "../i18n/race";
import type { Rules } from "../protocol";
import type { BoardAnimator } from "./animator";
import { CellGrid } from "./CellGrid";
import type { BoardController } from "./controller";
import { type Fit, fitBoard, pointOf, rimOf } from "./fit";
import { InteractiveCells } from "./InteractiveCells";
import { BoardRenderer, type RendererOptions } from "./renderer";
import { Scene } from "./scene";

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
  /** Like `children`, for what depends on the board's size or on whether it is turned. */
  overlay?: (fit: Fit) => ComponentChildren;
}

/** Draws a board at the largest size that fits its container. */
export function BoardView({
  animator,
  rules,
  controller,
  shownController,
  isSecondary,
  children,
  overlay,
}: Props) {
  const [ref, size] = useSize();
  const definition = definitionOf(rules.game);
  const shape = shapeOf(rules);
  const fit = fitBoard(shape, size ?? { width: 0, height: 0 });
  const [across, down] = pointOf([shape.rows, shape.columns], fit);
  const edge = rimOf(fit.tile) + shape.margin * fit.tile;
  const style = {
    "--tile": `${fit.tile}px`,
    "--edge": `${edge}px`,
    "--across": across,
    "--down": down,
  };
  const isSmall =
    !controller && fit.tile < SMALLEST_ANIMATED_TILE[isSecondary ? "secondary" : "watched"];
  const scene = useMemo(() => new Scene(), [animator]);
  const shared = { animator, definition, fit, scene };
  return (
    <div class="board-space" ref={ref}>
      {size && size.width > 0 && (
        <div class={`board ${definition.className}`} style={style} inert={!controller}>
          {controller ? (
            <InteractiveCells {...shared} controller={controller} />
          ) : (
            <div class={isSmall ? "cells small" : "cells"}>
              {!isSmall && (
                <CellGrid animator={animator} definition={definition} turned={fit.turned} />
              )}
            </div>
          )}
          <BoardCanvas
            {...shared}
            controller={controller ?? shownController}
            edge={edge}
            isSmall={isSmall}
          />
          {!isSmall && <ChainLabel animator={animator} />}
          {children}
          {overlay?.(fit)}
        </div>
      )}
    </div>
  );
}

function BoardCanvas(props: Omit<RendererOptions, "density">) {
  const { animator, definition, controller, fit, edge, isSmall } = props;
  const ref = useRef<HTMLCanvasElement>(null);
  const density = useDensity();
  useLayoutEffect(() => {
    if (!ref.current) return;
    const renderer = new BoardRenderer(ref.current, { ...props, density });
    return () => renderer.stop();
  }, [animator, definition, controller, fit.tile, fit.turned, edge, isSmall, density]);
  return <canvas ref={ref} />;
}

function ChainLabel({ animator }: { animator: BoardAnimator }) {
  const latest = animator.effects.value.filter(({ chain }) => chain > 1).pop();
  return (
    <div class="board-overlay" aria-hidden="true">
      {latest && (
        <div key={latest.key} class={latest.chain > 3 ? "chain-label great" : "chain-label"}>
          {text.chain(latest.chain)}
        </div>
      )}
    </div>
  );
}
