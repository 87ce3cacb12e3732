import { useState } from "preact/hooks";
import { cellOf, tileOn } from "../model/board";
import type { Cell } from "../protocol";
import { cellAt, type Point, pointOf } from "./fit";
import type { Playing } from "./PlayedCells";

const FAR = 99;
const MOVES: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-FAR, 0],
  End: [FAR, 0],
  PageUp: [0, -FAR],
  PageDown: [0, FAR],
};

/** A cursor that moves as the board lies on screen. It shows once a key has been used. */
export function useCursor({ stage, look, fit, hand }: Playing) {
  const [{ cursor, showsCursor }, set] = useState({ cursor: [0, 0] as Cell, showsCursor: false });

  const moved = (from: Cell, [across, down]: Point): Cell => {
    const { rows, columns } = stage.scene.peek().board;
    const [[x, y], [width, height]] = [pointOf(from, fit), pointOf([rows, columns], fit)];
    const within = (length: number, at: number) => Math.max(0, Math.min(length - 1, at));
    return cellAt([within(width, x + across), within(height, y + down)], fit);
  };

  /** With Shift, an arrow swaps, or in a game without swaps skips empty cells. */
  const leap = (by: Point): Cell => {
    const { board } = stage.scene.peek();
    let to = moved(cursor, by);
    if (!look.swaps) {
      for (let tries = FAR; tries > 0 && !tileOn(board, to); tries--) to = moved(to, by);
      return to;
    }
    const [a, b] = [tileOn(board, cursor), tileOn(board, to)];
    stage.hurry();
    return a && b && a !== b && hand.play([a.id, b.id]) ? cellOf(b) : cursor;
  };

  const press = ({ key, shiftKey, repeat }: KeyboardEvent): Cell | null => {
    const by = MOVES[key];
    if (by) return shiftKey && key.startsWith("Arrow") ? leap(by) : moved(cursor, by);
    if (key === "Escape") hand.selected.value = null;
    else if (key !== "Enter" && key !== " ") return null;
    else if (!repeat) {
      const tile = tileOn(stage.scene.peek().board, cursor);
      stage.hurry();
      if (tile) hand.pick(tile);
    }
    return cursor;
  };

  return {
    cursor,
    showsCursor,
    hideCursor: (at: Cell = cursor) => set({ cursor: at, showsCursor: false }),
    onFocus(event: FocusEvent) {
      const byKey = (event.currentTarget as Element).matches(":focus-visible");
      if (byKey && matchMedia("(hover: hover)").matches) set({ cursor, showsCursor: true });
    },
    onKeyDown(event: KeyboardEvent) {
      const to = event.ctrlKey || event.metaKey || event.altKey ? null : press(event);
      if (!to) return;
      event.preventDefault();
      set({ cursor: to, showsCursor: true });
    },
  };
}
