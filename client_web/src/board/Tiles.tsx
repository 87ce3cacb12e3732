import type { GameLook } from "../games/look";
import { cellOf, type Tile } from "../model/board";
import { say } from "../text/phrases";
import { text } from "../text/race";
import { artOf } from "./Face";
import { pointOf } from "./fit";
import type { Hand } from "./hand";
import type { Stage } from "./stage";
import { TileView } from "./TileView";

interface Props {
  stage: Stage;
  look: GameLook;
  turned: boolean;
  hand?: Hand;
  labelled?: boolean;
  /** Tiles change places without motion. */
  plain?: boolean;
}

/** Rows and columns are counted as they lie on screen, which is how the arrow keys move. */
export function labelOf(tile: Tile, look: GameLook, turned: boolean): string {
  const [x, y] = pointOf(cellOf(tile), { turned });
  const art = artOf(look, tile.kind);
  return text.tileAt(art ? say(art.name) : tile.kind, y + 1, x + 1);
}

export function Tiles({ stage, look, turned, hand, labelled, plain }: Props) {
  const scene = plain ? { ...stage.scene.value, motion: null } : stage.scene.value;
  const [selected, hinted] = [hand?.selected.value, hand?.hinted.value];
  const mistaken = hand?.mistake.value?.tiles;
  return (
    <>
      {scene.board.tiles.map((tile) => {
        const { id, kind, row, column } = tile;
        const [x, y] = pointOf([row, column], { turned });
        return (
          <TileView
            key={id}
            {...{ look, id, kind, x, y, scene }}
            cell={`${row},${column}`}
            label={labelled ? labelOf(tile, look, turned) : undefined}
            isSelected={hand && selected === id}
            marks={mistaken?.includes(id) ? "mistaken" : hinted?.includes(id) ? "hinted" : ""}
          />
        );
      })}
    </>
  );
}
