import type { GameLook } from "../games/look";
import { cellOf } from "../model/board";
import { artOf } from "./Face";
import { pointOf } from "./fit";
import type { Stage } from "./stage";

/** A board too small for its pictures: one path of dots for each kind of tile. */
export function Thumbnail(props: { stage: Stage; look: GameLook; turned: boolean }) {
  const { board } = props.stage.scene.value;
  const dots = new Map<string, string>();
  for (const tile of board.tiles) {
    const [x, y] = pointOf(cellOf(tile), props);
    const colour = props.look.dot ?? artOf(props.look, tile.kind)?.colour ?? "";
    dots.set(colour, `${dots.get(colour) ?? ""}M${x + 0.1} ${y + 0.1}h.8v.8h-.8Z`);
  }
  const [across, down] = pointOf([board.rows, board.columns], props);
  return (
    <svg class="cells" viewBox={`0 0 ${across} ${down}`} aria-hidden="true">
      {[...dots].map(([colour, shape]) => (
        <path key={colour} d={shape} fill={colour} />
      ))}
    </svg>
  );
}
