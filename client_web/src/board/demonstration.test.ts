import { expect, test, vi } from "vitest";
import { definitionOf } from "../games";
import { Demonstration } from "./demonstration";

test.each([
  ["link", ["2 tiles", "2 tiles", "no_path"]],
  ["match3", ["3 tiles", "no_run", "4 tiles", "3 tiles"]],
])("the how-to of %s shows what its captions say, every ten seconds", (game, expected) => {
  vi.useFakeTimers().clearAllTimers();
  vi.stubGlobal("document", { hidden: false });
  const demo = new Demonstration(definitionOf(game).tutorial);
  const seen: string[] = [];
  demo.animator.onStep = ({ clearing }) => clearing && seen.push(`${clearing.tiles.length} tiles`);
  demo.controller.mistake.subscribe((mistake) => mistake && seen.push(mistake.reason));
  demo.run();
  vi.advanceTimersByTime(20_000);
  expect(seen).toEqual([...expected, ...expected]);
});
