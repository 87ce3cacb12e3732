import { definitionOf } from "../../games";
import { type Board, tileOn } from "../../model/board";
import type { Cell, CostlyPosition, LegalMove, Rules, SeatAnalysis, Step } from "../../protocol";

export type FlatMove = LegalMove["move"];

/** How a try compares with the best move, and with the one that was played. */
export type Verdict = "best" | "better" | "same" | "noBetter";

export function cellsOf([row, column, toRow, toColumn]: FlatMove): [Cell, Cell] {
  return [
    [row, column],
    [toRow, toColumn],
  ];
}

/** A move is listed in both directions only where its direction matters. */
export function optionFor({ options }: CostlyPosition, move: FlatMove): LegalMove | undefined {
  const find = (cells: Cell[]) => options.find((it) => String(it.move) === String(cells));
  return find(cellsOf(move)) ?? find(cellsOf(move).reverse());
}

export function verdictOn(position: CostlyPosition, tried: LegalMove): Verdict {
  if (tried.loss === 0) return "best";
  if (position.played && tried === optionFor(position, position.played)) return "same";
  return tried.loss < position.loss ? "better" : "noBetter";
}

/** When the player left this position, by a move or because the game ended. */
export function endOf({ number }: CostlyPosition, own: SeatAnalysis): number {
  return own.moves[number]?.ms ?? own.playing_ms;
}

/** What a legal move does, as far as the player could see. */
export function stepsOf({ move, steps }: LegalMove, board: Board, rules: Rules): Step[] {
  if (steps) return steps;
  const [a, b] = cellsOf(move).map((cell) => tileOn(board, cell));
  const prediction = a && b && definitionOf(rules.game).predictor(rules)(board, a, b);
  return typeof prediction === "object" ? prediction.steps : [];
}
