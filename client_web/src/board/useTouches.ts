import { useRef } from "preact/hooks";
import { type Board, cellOf, tileOn, tileWith } from "../model/board";
import type { Cell } from "../protocol";
import { cellAt } from "./fit";
import type { Playing } from "./PlayedCells";

const DRAG_TILES = 0.3;
/** A drag counts once it runs this much further along one axis than along the other. */
const STRAIGHTNESS = 1.25;
/** A flick this quick was aimed at the board as it stood at the press. */
const FLICK_MS = 250;

interface Drag {
  id: number;
  press: PointerEvent;
  board: Board;
}

/** Turns presses and drags into picks. A press counts as it lands, on the tile drawn there. */
export function useTouches({ stage, look, fit, hand }: Playing, touched: (cell?: Cell) => void) {
  const drags = useRef(new Map<number, Drag>()).current;
  const pick = (event: Event) => {
    const { board } = stage.scene.peek();
    const id = (event.target as Element).closest<HTMLElement>(".tile")?.dataset.tile;
    const tile = tileWith(board, Number(id));
    (event.currentTarget as HTMLElement).focus({ preventScroll: true });
    touched(tile && cellOf(tile));
    stage.hurry();
    return tile && !hand.pick(tile) ? { id: tile.id, board } : null;
  };
  return {
    onPointerDown(press: PointerEvent) {
      const held = press.button === 0 && pick(press);
      if (!held || !look.swaps) return;
      drags.set(press.pointerId, { ...held, press });
      // The release must be heard even if it comes outside the board.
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
      const to = [isFlick ? drag.board : stage.scene.peek().board, stage.latest]
        .map((board) => neighbour(board, drag.id, by))
        .find(Boolean);
      if (!to) return;
      drags.delete(event.pointerId);
      hand.play([drag.id, to.id]);
    },
    // Or the pressed tile would take the focus, and lose it as it vanishes.
    onMouseDown: (event: MouseEvent) => event.preventDefault(),
    onContextMenu: (event: MouseEvent) => event.preventDefault(),
    onClick(event: MouseEvent) {
      // A click with no press behind it comes from a screen reader.
      if (event.detail === 0) pick(event);
    },
  };
}

function neighbour(board: Board, id: number, [down, across]: Cell) {
  const from = tileWith(board, id);
  return from && tileOn(board, [from.row + down, from.column + across]);
}
