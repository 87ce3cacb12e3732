import { type Fit, type Point, pointOf } from "../../board/fit";
import { definitionOf } from "../../games";
import { text } from "../../i18n/analysis";
import type { Board } from "../../model/board";
import type { CostlyPosition, LegalMove, Rules } from "../../protocol";
import { cellsOf, optionFor, stepsOf } from "./position";

/** More would hide the board. */
const MOST_DRAWN = 8;

export interface Mark {
  kind: "played" | "best";
  option: LegalMove;
}

/** The move that was played, and once the answer is shown the best ones that are nearest to hand. */
export function marksOf(position: CostlyPosition, showsAnswer: boolean): Mark[] {
  const played = position.played && optionFor(position, position.played);
  const span = ({ move: [a, b, c, d] }: LegalMove) => Math.abs(a - c) + Math.abs(b - d);
  const best = position.options
    .filter((option) => option.loss === 0 && option !== played)
    .sort((a, b) => span(a) - span(b))
    .slice(0, MOST_DRAWN);
  const marks = showsAnswer ? best.map((option): Mark => ({ kind: "best", option })) : [];
  // Where only time is judged, the move that was played is an answer too.
  if (played && (showsAnswer || played.loss > 0)) marks.push({ kind: "played", option: played });
  return marks;
}

/** For a screen reader. */
export function inWords(marks: readonly Mark[], fit: Pick<Fit, "turned">): string {
  const cellInWords = ([x, y]: Point) => text.cell(y + 1, x + 1);
  const cells = marks.map(({ option }) => cellsOf(option.move).map((cell) => pointOf(cell, fit)));
  return cells.map((pair) => text.moveBetween(pair.map(cellInWords))).join(" ");
}

interface Props {
  marks: readonly Mark[];
  board: Board;
  rules: Rules;
  fit: Fit;
}

/** Moves drawn over a board. Their lines differ in shape as well as in colour. */
export function Marks({ marks, board, rules, fit }: Props) {
  const [across, down] = pointOf([board.rows, board.columns], fit);
  const shapeOf = ({ kind, option }: Mark) => {
    const [from, to] = cellsOf(option.move).map((cell) => pointOf(cell, fit)) as [Point, Point];
    if (definitionOf(rules.game).swaps)
      return frame(from, to) + (kind === "best" ? arrow(from, to) : "");
    const path = stepsOf(option, board, rules)[0]?.path?.map((cell) => pointOf(cell, fit)) ?? [];
    return frame(from, from) + frame(to, to) + line(path);
  };
  return (
    <svg class="move-marks" viewBox={`-0.5 -0.5 ${across} ${down}`} aria-hidden="true">
      {marks.map((mark) => (
        <g key={String(mark.option.move)} class={mark.kind} data-move={mark.option.move.join()}>
          <path class="halo" d={shapeOf(mark)} />
          <path d={shapeOf(mark)} />
        </g>
      ))}
    </svg>
  );
}

/** From a cell's middle to its frame. */
const REACH = 0.47;

function frame([x, y]: Point, [toX, toY]: Point): string {
  const [left, top] = [Math.min(x, toX) - REACH, Math.min(y, toY) - REACH];
  return `M${left} ${top}H${Math.max(x, toX) + REACH}V${Math.max(y, toY) + REACH}H${left}z`;
}

function arrow([x, y]: Point, [toX, toY]: Point): string {
  const [dx, dy] = [0.14 * (toX - x), 0.14 * (toY - y)];
  const [tipX, tipY] = [(x + toX + dx) / 2, (y + toY + dy) / 2];
  return `M${tipX - dx - dy} ${tipY - dy - dx}L${tipX} ${tipY}L${tipX - dx + dy} ${tipY - dy + dx}`;
}

/** It starts and ends at the frames, so that the two pictures stay whole. */
function line(corners: readonly Point[]): string {
  const points = corners.map(([x, y], at) => {
    const inner = at === 0 ? corners[1] : at === corners.length - 1 ? corners[at - 1] : undefined;
    const [toX, toY] = inner ?? [x, y];
    return `${x + REACH * Math.sign(toX - x)} ${y + REACH * Math.sign(toY - y)}`;
  });
  return points.length > 0 ? `M${points.join("L")}` : "";
}
