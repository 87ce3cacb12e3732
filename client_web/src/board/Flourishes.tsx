import { useMemo } from "preact/hooks";
import type { GameLook } from "../games/look";
import type { Cell } from "../protocol";
import { text } from "../text/race";
import { Face } from "./Face";
import { type Point, pointOf } from "./fit";
import type { Flourish, Stage } from "./stage";

interface Props {
  stage: Stage;
  look: GameLook;
  turned: boolean;
}

/** Tiles as they vanish, with the path that joined them and the points that they scored. */
export function Flourishes({ stage, ...rest }: Props) {
  const flourishes = stage.flourishes.value;
  const chained = flourishes.filter(({ chain }) => chain > 1).pop();
  return (
    <div class="flourishes" aria-hidden="true">
      {flourishes.map((flourish) => (
        <Burst key={flourish.key} flourish={flourish} {...rest} />
      ))}
      {chained && (
        <div key={`chain ${chained.key}`} class={chained.chain > 3 ? "cheer great" : "cheer"}>
          {text.chain(chained.chain)}
        </div>
      )}
    </div>
  );
}

function Burst({ flourish, look, turned }: Omit<Props, "stage"> & { flourish: Flourish }) {
  return useMemo(() => {
    const place = (cell: Cell) => pointOf(cell, { turned });
    const { path, tiles, groups } = flourish;
    return (
      <div>
        {path && <Path corners={path.map(place)} />}
        {tiles.map(({ id, kind, row, column }) => (
          <div key={id} class="spot vanishing" style={pinned(place([row, column]))}>
            <Face look={look} kind={kind} />
          </div>
        ))}
        {groups.map(({ cells, points }) => (
          <b
            key={String(cells)}
            class={cells.length > 3 ? "spot points many" : "spot points"}
            style={pinned(place(path?.[path.length - 1] ?? middle(cells)))}
          >
            +{points}
          </b>
        ))}
      </div>
    );
  }, [flourish, look, turned]);
}

/** Not by a transform, which is left to the animation. */
function pinned([x, y]: Point) {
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
