import { expect, test } from "vitest";
import { afterStep, boardFrom } from "../model/board";
import type { Step } from "../protocol";
import { Scene } from "./scene";

const column = boardFrom({ rows: ["1", "2", "3"], ids: [0, 1, 2], iced: [1] });
const FALL: Step = {
  kind: "cascade",
  groups: [{ cells: [[2, 0]], points: 10 }],
  moved: [
    [0, 1, 0],
    [1, 2, 0],
  ],
  added: [[3, 0, 0, "4"]],
};

/** A scene in which this step begins at time 0, and takes 100 ms. */
function sceneOf(step: Step, isAnimated = true): Scene {
  const scene = new Scene();
  scene.show({ board: column, motion: null }, 0, isAnimated);
  scene.show({ board: afterStep(column, step), motion: { kind: "fall", ms: 100 } }, 0, isAnimated);
  return scene;
}

const rowsAt = (scene: Scene, now: number) => scene.poses(now).map(({ at }) => at[0]);
const changesAt = (scene: Scene, now: number) => scene.poses(now).map((it) => it.change?.kind);

test("tiles gather speed as they fall, and new ones come from above the board", () => {
  const scene = sceneOf(FALL);
  expect([0, 50, 100].map((now) => rowsAt(scene, now))).toEqual([
    [0, 1, -1],
    [0.25, 1.25, -0.75],
    [1, 2, 0],
  ]);
  expect(scene.restsAt).toBe(100);
});

test("a point gives the tile that is drawn over it at that moment", () => {
  const scene = sceneOf(FALL);
  const idsAt = (now: number) => [0, 1, 2].map((row) => scene.tileAt([row, 0.4], now)?.id);
  expect(idsAt(50)).toEqual([0, 1, undefined]);
  expect(idsAt(100)).toEqual([3, 0, 1]);
});

test("a tile that is sent elsewhere in mid-fall goes on from where it is", () => {
  const scene = sceneOf(FALL);
  scene.show({ board: column, motion: { kind: "swap", ms: 100 } }, 50, true);
  expect([rowsAt(scene, 50)[0], rowsAt(scene, 150)[0]]).toEqual([0.25, 0]);
});

test("a made power forms on its cell, ice lands and thaws, and then all is still", () => {
  const scene = sceneOf({ kind: "ice", made: [[3, 2, 0, "3", "row"]], iced: [0], thawed: [1] });
  expect(rowsAt(scene, 10)).toEqual([0, 1, 2]);
  expect(changesAt(scene, 10)).toEqual(["freeze", "thaw", "form"]);
  expect(changesAt(scene, scene.restsAt)).toEqual([undefined, undefined, undefined]);
});

test("without animation, a step is whole at once", () => {
  const scene = sceneOf({ ...FALL, iced: [0] }, false);
  expect([rowsAt(scene, 0), changesAt(scene, 0).filter(Boolean)]).toEqual([[1, 2, 0], []]);
});

test("a swap with an iced tile shakes, and does not spring", () => {
  const scene = sceneOf({ kind: "swap" });
  scene.showMistake({ reason: "iced", tiles: [0, 1], wasRolledBack: false }, true, [0, 1], 0);
  expect(scene.poses(60).map(({ at }) => at)).toEqual([
    [0, -0.1],
    [1, -0.1],
    [2, 0],
  ]);
});
