import { Component, createRef } from "preact";
import type { GameLook } from "../games/look";
import { cellOf, type Tile } from "../model/board";
import type { Language } from "../text/language";
import { say } from "../text/phrases";
import { text } from "../text/race";
import { artOf, Face } from "./Face";
import { pointOf } from "./fit";
import { drop, FALLING, spot } from "./motion";
import type { Scene } from "./stage";

interface Props {
  tile: Tile;
  look: GameLook;
  turned: boolean;
  scene: Scene;
  mark: string;
  isSelected?: boolean;
  /** Only a tile that can be played has a label. */
  labelledIn?: Language;
}

const DRAWN = ["tile", "look", "turned", "mark", "isSelected", "labelledIn"] as const;

export const tileElementId = (id: number) => `tile-${id}`;

/** Rows and columns are counted as they lie on screen, which is how the arrow keys move. */
export function labelOf(tile: Tile, look: GameLook, turned: boolean): string {
  const [x, y] = pointOf(cellOf(tile), { turned });
  const art = artOf(look, tile.kind);
  return text.tileAt(art ? say(art.name) : tile.kind, y + 1, x + 1);
}

/** A class, so that a beat renders only the tiles that it changes. */
export class TileView extends Component<Props> {
  private readonly element = createRef<HTMLButtonElement>();

  shouldComponentUpdate(next: Props): boolean {
    return DRAWN.some((prop) => next[prop] !== this.props[prop]);
  }

  componentDidMount(): void {
    const { drops, motion } = this.props.scene;
    const cells = drops.get(this.props.tile.id);
    if (cells && motion && this.element.current) drop(this.element.current, cells, motion.ms);
  }

  render({ tile, look, turned, scene: { motion }, mark, isSelected, labelledIn }: Props) {
    const easing = motion?.kind === "swap" || motion?.kind === "shuffle" ? "ease-out" : FALLING;
    const transition = motion ? `transform ${motion.ms}ms ${easing}` : "none";
    return (
      <button
        ref={this.element}
        type="button"
        id={labelledIn && tileElementId(tile.id)}
        class={`spot tile ${mark}`}
        style={{ ...spot(pointOf(cellOf(tile), { turned })), transition }}
        tabIndex={-1}
        data-tile={tile.id}
        data-cell={cellOf(tile).join()}
        data-kind={tile.kind}
        aria-label={labelledIn && labelOf(tile, look, turned)}
        aria-pressed={isSelected}
      >
        <Face look={look} kind={tile.kind} />
      </button>
    );
  }
}
