import { beforeEach, expect, test, vi } from "vitest";
import { definitionOf } from "../games";
import { type Board, boardFrom, tileOn } from "../model/board";
import type { Cell, Step, TilePair } from "../protocol";
import { BoardAnimator } from "./animator";
import { BoardController } from "./controller";

function boardOf(rows: string[]): Board {
  return boardFrom({
    rows,
    ids: [...rows.join("")].flatMap((kind, id) => (kind === "." ? [] : id)),
  });
}

function setUp(game: string, rows: string[], switches = {}) {
  const animator = new BoardAnimator(boardOf(rows), () => false);
  const sent: TilePair[] = [];
  const size = { rows: rows.length, columns: rows[0]?.length ?? 0 };
  const rules = { ...definitionOf(game).tutorial.rules, ...size, ...switches };
  const controller = new BoardController(animator, rules, (tiles) => sent.push(tiles));
  const rowsAfterAnimation = () => {
    vi.advanceTimersByTime(1000);
    const kindOn = (cell: Cell) => tileOn(animator.frame.value.board, cell)?.kind ?? ".";
    return rows.map((line, row) => [...line].map((_, column) => kindOn([row, column])).join(""));
  };
  return { controller, animator, sent, rowsAfterAnimation };
}

beforeEach(() => {
  vi.useFakeTimers();
});

test("a blocked pair is not sent, and its second tile becomes the selection", () => {
  const { controller, sent } = setUp("link", ["1221"]);
  controller.play([0, 3]);
  expect([sent, controller.selected.value, controller.mistake.value?.reason]).toEqual([
    [],
    3,
    "no_path",
  ]);
});

test("a refused move restores its pair, and the later pair that depended on it", () => {
  const { controller, rowsAfterAnimation } = setUp("link", ["1221"]);
  controller.play([1, 2]);
  controller.play([0, 3]);
  expect(rowsAfterAnimation()).toEqual(["...."]);
  controller.onAnswer("too_late");
  expect(controller.mistake.value).toMatchObject({ reason: "too_late", wasRolledBack: true });
  expect(rowsAfterAnimation()).toEqual(["1221"]);
});

test("a shuffle follows the pair that was already shown", () => {
  const { controller, rowsAfterAnimation } = setUp("link", ["331212"]);
  controller.play([0, 1]);
  const cells: Cell[] = [
    [0, 0],
    [0, 1],
  ];
  controller.onAnswer([
    { kind: "link", groups: [{ cells, points: 1 }], path: cells },
    {
      kind: "shuffle",
      moved: [
        [3, 0, 4],
        [4, 0, 3],
      ],
    },
  ]);
  expect(rowsAfterAnimation()).toEqual(["..1122"]);
});

test("a snapshot keeps the predictions that it lacks, and the end of a game drops them", () => {
  const { controller, rowsAfterAnimation } = setUp("link", ["112233"]);
  controller.play([0, 1]);
  controller.play([2, 3]);
  controller.reset(boardOf(["..2233"]), [[2, 3]]);
  expect(rowsAfterAnimation()).toEqual(["....33"]);
  controller.dropPredictions();
  expect(rowsAfterAnimation()).toEqual(["..2233"]);
});

const GEMS = ["1121", "3345", "5432"];
const firstAnswer = (refills: string): Step[] => [
  {
    kind: "swap",
    moved: [
      [2, 0, 3],
      [3, 0, 2],
    ],
  },
  {
    kind: "cascade",
    groups: [
      {
        cells: [
          [0, 0],
          [0, 1],
          [0, 2],
        ],
        points: 10,
      },
    ],
    added: [...refills].map((kind, column) => [12 + column, 0, column, kind]),
  },
];

test("a second swap stays made while the refills of the first arrive", () => {
  const { controller, rowsAfterAnimation } = setUp("match3", GEMS);
  controller.play([2, 3]);
  controller.play([6, 10]);
  expect(rowsAfterAnimation()).toEqual(["...2", "3335", "5442"]);
  controller.onAnswer(firstAnswer("451"));
  expect(rowsAfterAnimation()).toEqual(["4512", "3335", "5442"]);
  controller.onAnswer("no_run");
  expect(rowsAfterAnimation()).toEqual(["4512", "3345", "5432"]);
});

test("a swap that looks illegal is sent only while unknown tiles could make it legal", () => {
  const { controller, sent } = setUp("match3", GEMS);
  controller.play([8, 9]);
  controller.play([2, 3]);
  controller.play([8, 9]);
  expect(sent).toEqual([
    [2, 3],
    [8, 9],
  ]);
});

test("a touch on an iced tile says so, and keeps the selection", () => {
  const { controller, animator, sent } = setUp("link", ["1122"]);
  controller.reset(boardFrom({ rows: ["1122"], ids: [0, 1, 2, 3], iced: [1] }), []);
  for (const tile of animator.latest.tiles.slice(0, 2)) controller.pick(tile);
  expect([sent, controller.selected.value]).toEqual([[], 0]);
  expect(controller.mistake.value?.reason).toBe("iced");
});

test("ice that lands on a predicted pair brings it back", () => {
  const { controller, animator, rowsAfterAnimation } = setUp("link", ["112233"], { battle: true });
  const kinds: string[] = [];
  animator.onStep = ({ kind }) => kinds.push(kind);
  controller.play([0, 1]);
  controller.play([2, 3]);
  const cells: Cell[] = [
    [0, 0],
    [0, 1],
  ];
  controller.onAnswer([
    { kind: "link", groups: [{ cells, points: 1 }], path: cells },
    { kind: "compass", shown: [4, 5] },
    { kind: "ice", iced: [3] },
  ]);
  controller.onAnswer("iced");
  expect(rowsAfterAnimation()).toEqual(["..2233"]);
  expect(animator.latest.tiles.filter(({ iced }) => iced).map(({ id }) => id)).toEqual([3]);
  expect([kinds, animator.latest.shown]).toEqual([
    ["clear", "clear", "hint", "ice"],
    [4, 5],
  ]);
});

test("a power that a swap makes is on the board before the answer", () => {
  const { controller, animator, rowsAfterAnimation } = setUp("match3", ["1121", "3415"], {
    powers: true,
  });
  controller.play([6, 2]);
  expect(rowsAfterAnimation()).toEqual(["..1.", "3425"]);
  expect(tileOn(animator.latest, [0, 2])).toMatchObject({ id: 8, power: "row" });
});
