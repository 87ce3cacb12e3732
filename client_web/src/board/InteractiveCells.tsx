import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameDefinition } from "../games/definition";
import { text } from "../i18n/race";
import { tileOn, tileWith } from "../model/board";
import type { BoardAnimator } from "./animator";
import { CellGrid, labelOf, tileElementId } from "./CellGrid";
import type { BoardController } from "./controller";
import { cellStyle, type Fit, pointOf } from "./fit";
import { useCursor, usePointer } from "./input";
import type { Scene } from "./scene";

/** The id of the element, outside the board, that lists the keyboard controls. */
export const KEYS_HELP_ID = "board-keys";

export interface InputProps {
  animator: BoardAnimator;
  definition: GameDefinition;
  fit: Fit;
  controller: BoardController;
  scene: Scene;
}

/** The cells of the player's own board: one tab stop, with a cursor inside it. */
export function InteractiveCells(props: InputProps) {
  const { animator, definition, fit, controller } = props;
  const ref = useRef<HTMLDivElement>(null);
  const { cursor, showsCursor, hideCursor, ...keys } = useCursor(props);
  const touches = usePointer(props, hideCursor);
  useLayoutEffect(() => ref.current?.focus({ preventScroll: true }), [controller]);
  const [x, y] = pointOf(cursor, fit);
  const { board } = animator.frame.value;
  const tileAtCursor = tileOn(board, cursor);
  const hinted = controller.hinted.value.length > 0 ? controller.hinted.value : (board.shown ?? []);
  const hint = hinted.flatMap((id) => tileWith(board, id) ?? []);
  return (
    <>
      <div
        ref={ref}
        class="cells played"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application is interactive
        tabIndex={0}
        aria-label={text.yourBoard}
        aria-describedby={KEYS_HELP_ID}
        aria-activedescendant={tileAtCursor ? tileElementId(tileAtCursor.id) : "cursor"}
        {...keys}
        {...touches}
      >
        <CellGrid
          animator={animator}
          definition={definition}
          turned={fit.turned}
          controller={controller}
        />
        <div
          id="cursor"
          class={showsCursor ? "on-cell cursor shown" : "on-cell cursor"}
          style={showsCursor ? cellStyle([x, y]) : undefined}
          role="img"
          aria-hidden={tileAtCursor !== undefined}
          aria-label={text.tileAt(text.empty, y + 1, x + 1)}
        />
      </div>
      <p class="sr-only" role="status">
        {hint.length > 0 && text.hintIs(hint.map((tile) => labelOf(tile, definition, fit.turned)))}
      </p>
    </>
  );
}
