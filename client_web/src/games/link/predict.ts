import { cellOf } from "../../model/board";
import type { Predict } from "../../model/forecast";
import type { Rules } from "../../protocol";
import { slides } from "./gravity";
import { pathBetween } from "./paths";

/** Only a shuffle is beyond this, and that comes when there is no later move to misjudge. */
export function predictor(rules: Rules): Predict {
  return (board, a, b) => {
    if (a.kind !== b.kind) return "not_alike";
    const path = pathBetween(board, cellOf(a), cellOf(b), rules.around === true);
    if (!path) return "no_path";
    const cells = [a, b].map(cellOf);
    const moved = slides(board, cells, String(rules.gravity));
    return {
      steps: [{ kind: "link", groups: [{ cells, points: 1 }], path, moved }],
      isWhole: true,
    };
  };
}
