import { Component, createRef } from "preact";
import { useMemo } from "preact/hooks";
import type { Art, GameDefinition } from "../games/definition";
import { type Language, language } from "../i18n/language";
import { say } from "../i18n/phrases";
import { text } from "../i18n/race";
import { cellOf, type Tile } from "../model/board";
import type { BoardAnimator, BoardFrame } from "./animator";
import type { BoardController } from "./controller";
import { pointOf } from "./fit";
import { cellStyle, drop, FALLING } from "./motion";

interface TilesProps {
  animator: BoardAnimator;
  definition: GameDefinition;
  turned: boolean;
  controller?: BoardController;
  labelled?: boolean;
}

export function Tiles({ animator, definition, turned, controller, labelled }: TilesProps) {
  const scene = animator.frame.value;
  const [selected, hinted] = [controller?.selected.value, controller?.hinted.value];
  const mistaken = controller?.mistake.value?.tiles;
  const labelledIn = labelled ? language.value : undefined;
  const markOf = (id: number) =>
    mistaken?.includes(id) ? "mistaken" : hinted?.includes(id) ? "hinted" : "";
  return (
    <>
      {scene.board.tiles.map((tile) => (
        <TileView
          key={tile.id}
          tile={tile}
          definition={definition}
          turned={turned}
          scene={scene}
          mark={markOf(tile.id)}
          isSelected={controller && selected === tile.id}
          labelledIn={labelledIn}
        />
      ))}
    </>
  );
}

interface TileViewProps {
  tile: Tile;
  definition: GameDefinition;
  turned: boolean;
  scene: BoardFrame;
  mark: string;
  isSelected?: boolean;
  /** Only a tile that can be played has a label. */
  labelledIn?: Language;
}

const RENDERED_PROPS = [
  "tile",
  "definition",
  "turned",
  "mark",
  "isSelected",
  "labelledIn",
] as const;

export const tileElementId = (id: number) => `tile-${id}`;

/** Rows and columns are counted as shown on screen, to agree with the arrow keys. */
export function labelOf(tile: Tile, definition: GameDefinition, turned: boolean): string {
  const [x, y] = pointOf(cellOf(tile), { turned });
  const art = artOf(definition, tile.kind);
  return text.tileAt(art ? say(art.name) : tile.kind, y + 1, x + 1);
}

/** A class component, so that an animation step renders only the tiles that it changes. */
class TileView extends Component<TileViewProps> {
  private readonly element = createRef<HTMLButtonElement>();

  shouldComponentUpdate(next: TileViewProps): boolean {
    return RENDERED_PROPS.some((prop) => next[prop] !== this.props[prop]);
  }

  componentDidMount(): void {
    const { drops, motion } = this.props.scene;
    const cells = drops.get(this.props.tile.id);
    if (cells && motion && this.element.current) drop(this.element.current, cells, motion.ms);
  }

  render({
    tile,
    definition,
    turned,
    scene: { motion },
    mark,
    isSelected,
    labelledIn,
  }: TileViewProps) {
    const easing = motion?.kind === "swap" || motion?.kind === "shuffle" ? "ease-out" : FALLING;
    const transition = motion ? `transform ${motion.ms}ms ${easing}` : "none";
    return (
      <button
        ref={this.element}
        type="button"
        id={labelledIn && tileElementId(tile.id)}
        class={`on-cell tile ${mark}`}
        style={{ ...cellStyle(pointOf(cellOf(tile), { turned })), transition }}
        tabIndex={-1}
        data-tile={tile.id}
        data-cell={cellOf(tile).join()}
        data-kind={tile.kind}
        aria-label={labelledIn && labelOf(tile, definition, turned)}
        aria-pressed={isSelected}
      >
        <TileFace definition={definition} kind={tile.kind} />
      </button>
    );
  }
}

const KINDS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export function artOf(definition: GameDefinition, kind: string): Art | undefined {
  return definition.art[KINDS.indexOf(kind)];
}

export function TileFace({ definition, kind }: { definition: GameDefinition; kind: string }) {
  const art = artOf(definition, kind);
  return useMemo(
    () => (
      <svg class={`tile-face ${definition.className}`} viewBox="0 0 24 24" aria-hidden="true">
        <path d={art?.shape} fill={art?.colour} />
        {art?.details?.map(([colour, shape]) => (
          <path key={shape} d={shape} fill={colour} />
        ))}
      </svg>
    ),
    [definition, art],
  );
}
