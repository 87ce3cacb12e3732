import { Component, createRef } from "preact";
import type { GameLook } from "../games/look";
import { Face } from "./Face";
import { drop, FALLING, spot } from "./motion";
import type { Scene } from "./stage";

interface Props {
  look: GameLook;
  id: number;
  kind: string;
  cell: string;
  x: number;
  y: number;
  /** Only a tile that can be played has these. */
  label?: string;
  isSelected?: boolean;
  marks: string;
  scene: Scene;
}

const DRAWN = ["look", "kind", "cell", "x", "y", "label", "isSelected", "marks"] as const;

export const tileElementId = (id: number) => `tile-${id}`;

/** A class, so that a beat renders only the tiles that it changes. */
export class TileView extends Component<Props> {
  private readonly element = createRef<HTMLButtonElement>();

  shouldComponentUpdate(next: Props): boolean {
    return DRAWN.some((prop) => next[prop] !== this.props[prop]);
  }

  componentDidMount(): void {
    const { drops, motion } = this.props.scene;
    const cells = drops.get(this.props.id);
    if (cells && motion && this.element.current) drop(this.element.current, cells, motion.ms);
  }

  render({ look, id, kind, cell, x, y, label, isSelected, marks, scene: { motion } }: Props) {
    const easing = motion?.kind === "swap" || motion?.kind === "shuffle" ? "ease-out" : FALLING;
    const transition = motion ? `transform ${motion.ms}ms ${easing}` : "none";
    return (
      <button
        ref={this.element}
        type="button"
        id={label && tileElementId(id)}
        class={`spot tile ${marks}`}
        style={{ ...spot([x, y]), transition }}
        tabIndex={-1}
        data-tile={id}
        data-cell={cell}
        data-kind={kind}
        aria-label={label}
        aria-pressed={isSelected}
      >
        <Face look={look} kind={kind} />
      </button>
    );
  }
}
