import { lookOf, shapeOf } from "../games";
import type { Rules } from "../protocol";
import { text } from "../text/race";
import { artOf, Face } from "./Face";
import { Flourishes, type Placer, spot } from "./Flourishes";
import { fitBoard } from "./fit";
import type { Hand } from "./hand";
import type { Stage } from "./stage";
import { useSize } from "./useSize";
import { useTouches } from "./useTouches";

interface Props {
  stage: Stage;
  rules: Rules;
  /** Given only for the board that this player may move on. */
  hand?: Hand;
  /** Tiles in moves that the server has not answered yet. */
  sent?: readonly number[];
}

export function BoardView({ stage, rules, hand, sent = [] }: Props) {
  const [ref, size] = useSize();
  const look = lookOf(rules.game);
  const shape = shapeOf(rules, { width: innerWidth, height: innerHeight });
  const fitted = fitBoard(shape, size ?? { width: 0, height: 0 });
  const touches = useTouches(stage, look, fitted, hand);
  const { board, flourishes, drops, beatMs } = stage.scene.value;
  const place: Placer = ([row, column]) => (fitted.turned ? [row, column] : [column, row]);
  const [across, down] = place([board.rows, board.columns]);
  const style = {
    "--tile": `${fitted.tile}px`,
    "--across": across,
    "--down": down,
    "--margin": shape.margin,
    "--beat": `${beatMs}ms`,
  };
  const marks = (id: number) =>
    [
      drops.has(id) && "dropping",
      sent.includes(id) && "sent",
      hand?.hinted.value.includes(id) && "hinted",
      hand?.mistake.value?.tiles.includes(id) && "mistaken",
    ].filter(Boolean);
  return (
    <div class="board-space" ref={ref}>
      {size && size.width > 0 && (
        <div class={`board ${look.face}`} style={style} inert={!hand}>
          <div class="cells" {...touches}>
            {board.tiles.map(({ id, kind, row, column }) => (
              <button
                key={id}
                type="button"
                class={["spot tile", ...marks(id)].join(" ")}
                style={{ ...spot(place([row, column])), "--drop": drops.get(id) }}
                data-tile={id}
                data-cell={`${row},${column}`}
                data-kind={kind}
                disabled={sent.includes(id)}
                aria-label={text.tileAt(artOf(look, kind)?.name ?? kind, row + 1, column + 1)}
                aria-pressed={hand?.selected.value === id}
              >
                <Face look={look} kind={kind} />
              </button>
            ))}
          </div>
          <Flourishes flourishes={flourishes} look={look} place={place} />
        </div>
      )}
    </div>
  );
}
