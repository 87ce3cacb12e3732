import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameLook } from "../games/look";
import { areSideBySide, tileOn, tileWith } from "../model/board";
import { text } from "../text/race";
import { type Fit, pointOf } from "./fit";
import type { Hand, Mistake } from "./hand";
import { shake, spot, spring } from "./motion";
import type { Stage } from "./stage";
import { Tiles } from "./Tiles";
import { labelOf, tileElementId } from "./TileView";
import { useCursor } from "./useCursor";
import { useTouches } from "./useTouches";

/** The screen around the board says which keys work, in an element with this id. */
export const KEYS_HELP_ID = "board-keys";

export interface Playing {
  stage: Stage;
  look: GameLook;
  fit: Fit;
  hand: Hand;
}

/** The cells of the player's own board: one tab stop, with a cursor inside it. */
export function PlayedCells(playing: Playing) {
  const { stage, look, fit, hand } = playing;
  const ref = useRef<HTMLDivElement>(null);
  const { cursor, showsCursor, hideCursor, ...keys } = useCursor(playing);
  const touches = useTouches(playing, hideCursor);
  const mistake = hand.mistake.value;
  useLayoutEffect(() => ref.current?.focus({ preventScroll: true }), [hand]);
  useLayoutEffect(() => {
    if (mistake) recoil(mistake, playing);
  }, [mistake]);
  const [x, y] = pointOf(cursor, fit);
  const under = tileOn(stage.scene.value.board, cursor);
  const { hinted } = hand;
  const hint = hinted.value.flatMap((id) => tileWith(stage.scene.peek().board, id) ?? []);
  return (
    <>
      <div
        ref={ref}
        class={hand.isAhead.value ? "cells played sent" : "cells played"}
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application is interactive
        tabIndex={0}
        aria-label={text.yourBoard}
        aria-describedby={KEYS_HELP_ID}
        aria-activedescendant={under ? tileElementId(under.id) : "cursor"}
        {...keys}
        {...touches}
      >
        <Tiles stage={stage} look={look} turned={fit.turned} hand={hand} labelled />
        <div
          id="cursor"
          class={showsCursor ? "spot cursor shown" : "spot cursor"}
          style={spot([x, y])}
          role="img"
          aria-hidden={under !== undefined}
          aria-label={text.tileAt(text.empty, y + 1, x + 1)}
        />
      </div>
      <p class="spoken" role="status">
        {hint.length > 0 && text.hintIs(hint.map((tile) => labelOf(tile, look, fit.turned)))}
      </p>
    </>
  );
}

/** An illegal swap springs back, and any other mistake shakes its tiles. */
function recoil({ tiles, overruled }: Mistake, { stage, look, fit }: Playing): void {
  const [a, b] = tiles.map((id) => tileWith(stage.scene.peek().board, id));
  for (const [tile, other] of [
    [a, b],
    [b, a],
  ]) {
    const element = tile && document.getElementById(tileElementId(tile.id));
    if (!element) continue;
    if (look.swaps && !overruled && other && areSideBySide(tile, other)) {
      spring(element, pointOf([other.row - tile.row, other.column - tile.column], fit));
    } else shake(element);
  }
}
