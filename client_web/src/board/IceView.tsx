import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Board } from "../model/board";
import type { Cell, Rules } from "../protocol";
import { BoardAnimator } from "./animator";
import { BoardView } from "./BoardView";

interface Props {
  rules: Rules;
  /** A meter's `iced`. */
  iced: readonly Cell[];
  /** Drawn over the cells. */
  children?: ComponentChildren;
}

/** A board whose tiles are hidden: only its ice is drawn. It fills its container as `BoardView` does. */
export function IceView({ rules, iced, children }: Props) {
  const { rows, columns } = rules;
  const board: Board = {
    rows,
    columns,
    tiles: iced.map(([row, column], id) => ({ id, kind: "", row, column, iced: true })),
  };
  const animator = useMemo(() => new BoardAnimator(board), [rows, columns]);
  useLayoutEffect(() => animator.jump(board), [animator, String(iced)]);
  return (
    <BoardView animator={animator} rules={rules} isSecondary>
      {children}
    </BoardView>
  );
}
