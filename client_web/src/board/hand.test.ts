import { beforeEach, expect, test, vi } from "vitest";
import { type Board, boardFrom, tileOn } from "../model/board";
import type { Cell, Step, TilePair } from "../protocol";
import { Hand } from "./hand";
import { Stage } from "./stage";

function dealt(rows: string[]): Board {
  return boardFrom({
    rows,
    ids: [...rows.join("")].flatMap((kind, id) => (kind === "." ? [] : id)),
  });
}

function playing(game: string, rows: string[]) {
  const stage = new Stage(dealt(rows), () => false);
  const sent: TilePair[] = [];
  const rules = {
    game,
    rows: rows.length,
    columns: rows[0]?.length ?? 0,
    seconds: 9,
    gravity: "none",
  };
  const hand = new Hand(stage, rules, (tiles) => sent.push(tiles));
  const atRest = () => {
    vi.advanceTimersByTime(1000);
    const kindOn = (cell: Cell) => tileOn(stage.scene.value.board, cell)?.kind ?? ".";
    return rows.map((line, row) => [...line].map((_, column) => kindOn([row, column])).join(""));
  };
  return { hand, sent, atRest };
}

beforeEach(() => {
  vi.useFakeTimers();
});

test("a blocked pair is not sent, and its second tile becomes the selection", () => {
  const { hand, sent } = playing("link", ["1221"]);
  hand.play([0, 3]);
  expect([sent, hand.selected.value, hand.mistake.value?.reason]).toEqual([[], 3, "no_path"]);
});

test("a refusal brings back its pair, and the pair that needed it gone", () => {
  const { hand, atRest } = playing("link", ["1221"]);
  hand.play([1, 2]);
  hand.play([0, 3]);
  expect(atRest()).toEqual(["...."]);
  hand.answered("too_late");
  expect(hand.mistake.value).toMatchObject({ reason: "too_late", overruled: true });
  expect(atRest()).toEqual(["1221"]);
});

test("a shuffle follows the pair that was already shown", () => {
  const { hand, atRest } = playing("link", ["331212"]);
  hand.play([0, 1]);
  const cells: Cell[] = [
    [0, 0],
    [0, 1],
  ];
  hand.answered([
    { kind: "link", groups: [{ cells, points: 1 }], path: cells },
    {
      kind: "shuffle",
      moved: [
        [3, 0, 4],
        [4, 0, 3],
      ],
    },
  ]);
  expect(atRest()).toEqual(["..1122"]);
});

test("a snapshot keeps the moves that it does not hold yet, and the end of a game does not", () => {
  const { hand, atRest } = playing("link", ["112233"]);
  hand.play([0, 1]);
  hand.play([2, 3]);
  hand.reset(dealt(["..2233"]), [[2, 3]]);
  expect(atRest()).toEqual(["....33"]);
  hand.giveUpGuesses();
  expect(atRest()).toEqual(["..2233"]);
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
  const { hand, atRest } = playing("match3", GEMS);
  hand.play([2, 3]);
  hand.play([6, 10]);
  expect(atRest()).toEqual(["...2", "3335", "5442"]);
  hand.answered(firstAnswer("451"));
  expect(atRest()).toEqual(["4512", "3335", "5442"]);
  hand.answered("no_run");
  expect(atRest()).toEqual(["4512", "3345", "5432"]);
});

test("a swap that looks illegal is sent only while unknown tiles could make it legal", () => {
  const { hand, sent } = playing("match3", GEMS);
  hand.play([8, 9]);
  hand.play([2, 3]);
  hand.play([8, 9]);
  expect(sent).toEqual([
    [2, 3],
    [8, 9],
  ]);
});
