import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameDefinition } from "../games/definition";
import { language } from "../i18n/language";
import { say } from "../i18n/phrases";
import { text } from "../i18n/race";
import { cellOf, type Tile, tileLookup } from "../model/board";
import type { BoardAnimator } from "./animator";
import type { BoardController } from "./controller";
import { cellAt, pointOf } from "./fit";
import { artOf } from "./sprites";

interface Props {
  animator: BoardAnimator;
  definition: GameDefinition;
  turned: boolean;
  /** Only a board that can be played has labels. */
  controller?: BoardController;
}

export const tileElementId = (id: number) => `tile-${id}`;

/** Rows and columns are counted as shown on screen, to agree with the arrow keys. */
export function labelOf(tile: Tile, definition: GameDefinition, turned: boolean): string {
  const [x, y] = pointOf(cellOf(tile), { turned });
  const names = [artOf(definition, tile.kind), definition.look.powers[tile.power ?? ""]];
  const traits = names.flatMap((art) => (art ? say(art.name) : []));
  return text.tileAt(text.tileTraits(tile.iced ? [...traits, text.frozen] : traits), y + 1, x + 1);
}

/**
 * An unseen element for each cell, which says what the canvas shows there. They are kept outside
 * Preact, so that a step costs only the attributes that it changes.
 */
export function CellGrid(props: Props) {
  const { animator, definition, turned, controller } = props;
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (ref.current ? describeCells(ref.current, props) : undefined),
    [animator, definition, turned, controller, language.value],
  );
  return <div class="cell-grid" ref={ref} />;
}

/** Fills the grid, and keeps it current until the returned function is called. */
function describeCells(grid: HTMLElement, props: Props): () => void {
  const { animator, definition, turned, controller } = props;
  const { rows, columns } = animator.latest;
  const [across] = pointOf([rows, columns], { turned });
  const cells = Array.from({ length: rows * columns }, (_, index) => {
    const cell = cellAt([index % across, Math.floor(index / across)], { turned });
    const element = document.createElement("div");
    element.dataset.cell = cell.join();
    return { cell, element, tile: undefined as Tile | undefined, state: 0 };
  });
  grid.replaceChildren(...cells.map(({ element }) => element));

  return effect(() => {
    const { board } = animator.frame.value;
    const tileOn = tileLookup(board);
    const selected = controller?.selected.value;
    const hinted = [...(controller?.hinted.value ?? []), ...(board.shown ?? [])];
    grid.toggleAttribute("data-moving", animator.isPlaying.value);
    grid.classList.toggle("sent", controller?.hasPending.value ?? false);
    for (const shown of cells) {
      const tile = tileOn(shown.cell);
      const [isSelected, isHinted] = [tile?.id === selected, hinted.includes(tile?.id ?? -1)];
      const state = tile ? Number(isSelected) + 2 * Number(isHinted) : 0;
      if (tile === shown.tile && state === shown.state) continue;
      Object.assign(shown, { tile, state });
      const played = controller && tile;
      setAttributes(shown.element, {
        class: tile?.kind && (isHinted ? "tile hinted" : "tile"),
        "data-tile": tile?.id,
        "data-kind": tile?.kind,
        "data-power": tile?.power,
        "data-iced": tile?.iced,
        id: played && tileElementId(played.id),
        role: played && "button",
        "aria-label": played && labelOf(played, definition, turned),
        "aria-pressed": played && isSelected,
      });
    }
  });
}

function setAttributes(element: Element, attributes: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}
