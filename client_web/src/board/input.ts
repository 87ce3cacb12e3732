import { useRef, useState } from "preact/hooks";
import { paintFirst } from "../browser/paint";
import { type Board, cellOf, type Tile, tileOn, tileWith } from "../model/board";
import type { Cell } from "../protocol";
import { cellAt, type Point, pointOf } from "./fit";
import type { InputProps } from "./InteractiveCells";

const DRAG_TILES = 0.3;
/** A drag counts once it runs this much further along one axis than along the other. */
const STRAIGHTNESS = 1.25;
/** A drag quicker than this applies to the board as it was at the press. */
const FLICK_MS = 250;

interface Drag {
  id: number;
  press: PointerEvent;
  board: Board;
}

/** Turns presses and drags into selections. A press selects at once the tile drawn under it. */
export function usePointer(
  { animator, definition, fit, controller, scene }: InputProps,
  touched: (cell?: Cell) => void,
) {
  const drags = useRef(new Map<number, Drag>()).current;
  const tileUnder = ({ currentTarget, clientX, clientY }: PointerEvent) => {
    const { left, top } = (currentTarget as Element).getBoundingClientRect();
    const point: Point = [(clientX - left) / fit.tile - 0.5, (clientY - top) / fit.tile - 0.5];
    return scene.tileAt(cellAt(point, fit), performance.now());
  };
  const pick = (event: Event, tile: Tile | undefined) => {
    const { board } = animator.frame.peek();
    paintFirst();
    const cells = event.currentTarget as HTMLElement;
    if (document.activeElement !== cells) cells.focus({ preventScroll: true });
    touched(tile && cellOf(tile));
    animator.hurry();
    return tile && !controller.pick(tile) ? { id: tile.id, board } : null;
  };
  return {
    onPointerDown(press: PointerEvent) {
      const held = press.button === 0 && pick(press, tileUnder(press));
      if (!held || !definition.swaps) return;
      drags.set(press.pointerId, { ...held, press });
      // Captures the pointer, to get the release even outside the board.
      (press.currentTarget as Element).setPointerCapture(press.pointerId);
    },
    onLostPointerCapture(event: PointerEvent) {
      drags.delete(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      const drag = drags.get(event.pointerId);
      if (!drag) return;
      const [dx, dy] = [event.clientX - drag.press.clientX, event.clientY - drag.press.clientY];
      const [across, down] = [Math.abs(dx), Math.abs(dy)];
      const needed = Math.max(DRAG_TILES * fit.tile, STRAIGHTNESS * Math.min(across, down));
      if (Math.max(across, down) < needed) return;
      const by = cellAt(across > down ? [Math.sign(dx), 0] : [0, Math.sign(dy)], fit);
      const isFlick = event.timeStamp - drag.press.timeStamp < FLICK_MS;
      const to = [isFlick ? drag.board : animator.frame.peek().board, animator.latest]
        .map((board) => neighbour(board, drag.id, by))
        .find(Boolean);
      if (!to) return;
      drags.delete(event.pointerId);
      paintFirst();
      controller.play([drag.id, to.id]);
    },
    // Otherwise the browser would repeat each touch as mouse events, before it paints the first.
    onTouchStart: (event: TouchEvent) => event.preventDefault(),
    // Otherwise the browser would start to drag any text that is selected around the board.
    onMouseDown: (event: MouseEvent) => event.preventDefault(),
    onContextMenu: (event: MouseEvent) => event.preventDefault(),
    onClick(event: MouseEvent) {
      // A click with no pointer press comes from a screen reader.
      if (event.detail > 0) return;
      const id = (event.target as HTMLElement).dataset.tile;
      pick(event, tileWith(animator.frame.peek().board, Number(id)));
    },
  };
}

function neighbour(board: Board, id: number, [down, across]: Cell) {
  const from = tileWith(board, id);
  return from && tileOn(board, [from.row + down, from.column + across]);
}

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

/** The keyboard cursor. It moves in screen directions, and shows once a key has been used. */
export function useCursor({ animator, definition, fit, controller }: InputProps) {
  const [{ cursor, showsCursor }, set] = useState({ cursor: [0, 0] as Cell, showsCursor: false });

  const moved = (from: Cell, [across, down]: Point): Cell => {
    const { rows, columns } = animator.frame.peek().board;
    const [[x, y], [width, height]] = [pointOf(from, fit), pointOf([rows, columns], fit)];
    const within = (length: number, at: number) => Math.max(0, Math.min(length - 1, at));
    return cellAt([within(width, x + across), within(height, y + down)], fit);
  };

  /** With Shift, an arrow swaps, or in a game without swaps skips empty cells. */
  const shiftMove = (by: Point): Cell => {
    const { board } = animator.frame.peek();
    let to = moved(cursor, by);
    if (!definition.swaps) {
      for (let tries = FAR; tries > 0 && !tileOn(board, to); tries--) to = moved(to, by);
      return to;
    }
    const [a, b] = [tileOn(board, cursor), tileOn(board, to)];
    animator.hurry();
    return a && b && a !== b && controller.play([a.id, b.id]) ? cellOf(b) : cursor;
  };

  const press = ({ key, shiftKey, repeat }: KeyboardEvent): Cell | null => {
    const by = MOVES[key];
    if (by) return shiftKey && key.startsWith("Arrow") ? shiftMove(by) : moved(cursor, by);
    if (key === "Escape") controller.selected.value = null;
    else if (key !== "Enter" && key !== " ") return null;
    else if (!repeat) {
      const tile = tileOn(animator.frame.peek().board, cursor);
      animator.hurry();
      if (tile) controller.pick(tile);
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
