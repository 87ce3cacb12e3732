import { useMemo } from "preact/hooks";
import type { GameDefinition } from "../games/definition";
import { text } from "../i18n/race";
import type { Cell } from "../protocol";
import type { BoardAnimator, ClearEffect } from "./animator";
import { type Point, pointOf } from "./fit";
import { TileFace } from "./Tiles";

interface Props {
  animator: BoardAnimator;
  definition: GameDefinition;
  turned: boolean;
}

/** Draws vanishing tiles, the path that joined them and the points that they scored. */
export function ClearEffects({ animator, ...rest }: Props) {
  const effects = animator.effects.value;
  const chained = effects.filter(({ chain }) => chain > 1).pop();
  return (
    <div class="clear-effects" aria-hidden="true">
      {effects.map((effect) => (
        <Effect key={effect.key} effect={effect} {...rest} />
      ))}
      {chained && (
        <div
          key={`chain ${chained.key}`}
          class={chained.chain > 3 ? "chain-label great" : "chain-label"}
        >
          {text.chain(chained.chain)}
        </div>
      )}
    </div>
  );
}

function Effect({ effect, definition, turned }: Omit<Props, "animator"> & { effect: ClearEffect }) {
  return useMemo(() => {
    const place = (cell: Cell) => pointOf(cell, { turned });
    const { path, tiles, groups } = effect;
    return (
      <div>
        {path && <Path corners={path.map(place)} />}
        {tiles.map(({ id, kind, row, column }) => (
          <div key={id} class="on-cell vanishing" style={positionStyle(place([row, column]))}>
            <TileFace definition={definition} kind={kind} />
          </div>
        ))}
        {groups.map(({ cells, points }) => (
          <b
            key={String(cells)}
            class={cells.length > 3 ? "on-cell points many" : "on-cell points"}
            style={positionStyle(place(path?.[path.length - 1] ?? middle(cells)))}
          >
            +{points}
          </b>
        ))}
      </div>
    );
  }, [effect, definition, turned]);
}

/** Uses `left` and `top`, because the animation sets `transform`. */
function positionStyle([x, y]: Point) {
  return { left: `calc(${x} * var(--tile))`, top: `calc(${y} * var(--tile))` };
}

function Path({ corners }: { corners: Point[] }) {
  const points = corners.map(([x, y]) => `${x + 0.5},${y + 0.5}`).join(" ");
  return (
    <svg class="path" viewBox="0 0 1 1" aria-hidden="true">
      <polyline class="glow" points={points} />
      <polyline points={points} />
      <polyline class="core" points={points} />
    </svg>
  );
}

function middle(cells: Cell[]): Cell {
  const mean = (axis: 0 | 1) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length;
  return [mean(0), mean(1)];
}
