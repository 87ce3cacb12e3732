import { afterStep, type Board, isOn } from "../../model/board";
import type { Match3, Step } from "../../protocol";
import type { Tutorial } from "../definition";
import { groupsOf, runsOn } from "./predict";

const ROWS = ["243431", "112353", "531422"];
/** The tiles that fall in, in the order of their ids. */
const REFILLS = "1543124453";

export const tutorial: Tutorial<Match3> = {
  rules: {
    game: "match3",
    mode: "blitz",
    rows: 3,
    columns: 6,
    colours: 5,
    target: 1000,
    moves: 20,
    seconds: 10,
  },
  rows: ROWS,
  parts: [
    {
      caption: [
        "Swap two neighbours to line up three.",
        "交换相邻的宝石，三个连成一线就消除。",
        "交換相鄰的寶石，三個連成一線就消除。",
      ],
      picks: [
        [2, 2],
        [1, 2],
      ],
    },
    {
      caption: [
        "A swap that makes no line springs back.",
        "连不成一线，宝石会弹回原位。",
        "連不成一線，寶石會彈回原位。",
      ],
      picks: [
        [2, 0],
        [2, 1],
      ],
    },
    {
      caption: [
        "Longer lines and chains score more.",
        "连得越长、连锁越多，得分越高。",
        "連得越長、連鎖越多，得分越高。",
      ],
      picks: [
        [0, 4],
        [1, 4],
      ],
    },
  ],
  completeSteps: (board, [swap]) => (swap ? [swap, ...settle(afterStep(board, swap))] : []),
};

function settle(board: Board): Step[] {
  const groups = groupsOf(runsOn(board));
  if (groups.length === 0) return [];
  const cleared = groups.flatMap(({ cells }) => cells).sort();
  const gapsIn = (column: number) => cleared.filter((cell) => cell[1] === column);
  const nextId = Math.max(...board.tiles.map(({ id }) => id)) + 1;
  const step: Step = {
    kind: "cascade",
    groups,
    moved: board.tiles
      .filter((tile) => !isOn(tile, cleared))
      .map(({ id, row, column }) => {
        return [id, row + gapsIn(column).filter(([below]) => below > row).length, column];
      }),
    added: cleared.map((cell, index) => {
      const id = nextId + index;
      return [id, gapsIn(cell[1]).indexOf(cell), cell[1], REFILLS.charAt(id - board.tiles.length)];
    }),
  };
  return [step, ...settle(afterStep(board, step))];
}
