import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameDefinition } from "../games/definition";
import { text } from "../i18n/race";
import { areAdjacent, tileOn, tileWith } from "../model/board";
import type { BoardAnimator } from "./animator";
import type { BoardController, Mistake } from "./controller";
import { type Fit, pointOf } from "./fit";
import { useCursor, usePointer } from "./input";
import { cellStyle, shake, spring } from "./motion";
import { labelOf, Tiles, tileElementId } from "./Tiles";

/** The id of the element, outside the board, that lists the keyboard controls. */
export const KEYS_HELP_ID = "board-keys";

export interface InputProps {
  animator: BoardAnimator;
  definition: GameDefinition;
  fit: Fit;
  controller: BoardController;
}

/** The cells of the player's own board: one tab stop, with a cursor inside it. */
export function InteractiveCells(props: InputProps) {
  const { animator, definition, fit, controller } = props;
  const ref = useRef<HTMLDivElement>(null);
  const { cursor, showsCursor, hideCursor, ...keys } = useCursor(props);
  const touches = usePointer(props, hideCursor);
  const mistake = controller.mistake.value;
  useLayoutEffect(() => ref.current?.focus({ preventScroll: true }), [controller]);
  useLayoutEffect(() => {
    if (mistake) animateMistake(mistake, props);
  }, [mistake]);
  const [x, y] = pointOf(cursor, fit);
  const tileAtCursor = tileOn(animator.frame.value.board, cursor);
  const { hinted } = controller;
  const hint = hinted.value.flatMap((id) => tileWith(animator.frame.peek().board, id) ?? []);
  return (
    <>
      <div
        ref={ref}
        class={controller.hasPending.value ? "cells played sent" : "cells played"}
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application is interactive
        tabIndex={0}
        aria-label={text.yourBoard}
        aria-describedby={KEYS_HELP_ID}
        aria-activedescendant={tileAtCursor ? tileElementId(tileAtCursor.id) : "cursor"}
        {...keys}
        {...touches}
      >
        <Tiles
          animator={animator}
          definition={definition}
          turned={fit.turned}
          controller={controller}
          labelled
        />
        <div
          id="cursor"
          class={showsCursor ? "on-cell cursor shown" : "on-cell cursor"}
          style={cellStyle([x, y])}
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

/** An illegal swap springs back, and any other mistake shakes its tiles. */
function animateMistake(
  { tiles, wasRolledBack }: Mistake,
  { animator, definition, fit }: InputProps,
): void {
  const [a, b] = tiles.map((id) => tileWith(animator.frame.peek().board, id));
  for (const [tile, other] of [
    [a, b],
    [b, a],
  ]) {
    const element = tile && document.getElementById(tileElementId(tile.id));
    if (!element) continue;
    if (definition.swaps && !wasRolledBack && other && areAdjacent(tile, other)) {
      spring(element, pointOf([other.row - tile.row, other.column - tile.column], fit));
    } else shake(element);
  }
}
