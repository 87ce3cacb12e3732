import { useLayoutEffect, useMemo } from "preact/hooks";
import { BoardAnimator } from "../board/animator";
import { BoardView } from "../board/BoardView";
import { Icon } from "../components/Icon";
import { definitionOf } from "../games";
import { text } from "../i18n/race";
import type { Board } from "../model/board";
import type { RacerState } from "../model/replica";
import type { Cell, Rules } from "../protocol";

/** Stands in for a board whose tiles this player may not see. In a battle it shows the ice. */
export function HiddenBoard({ racer, rules }: { racer: RacerState; rules: Rules }) {
  if (racer.meter) return <IceOnly rules={rules} iced={racer.meter.iced} />;
  return (
    <div class={`hidden-board ${definitionOf(rules.game).className}`}>
      <Icon name="lock" />
      <b key={racer.score} class="total">
        {racer.score}
      </b>
      <span>{text.moves(racer.moves)}</span>
      <small class="why">{text.tilesHidden}</small>
    </div>
  );
}

function IceOnly({ rules, iced }: { rules: Rules; iced: readonly Cell[] }) {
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
      {iced.length === 0 && (
        <small class="hidden-note">
          <Icon name="lock" />
          <span class="why">{text.tilesHidden}</span>
        </small>
      )}
    </BoardView>
  );
}
