import { expect, test, vi } from "vitest";
import { lookOf } from "../games";
import { Demonstration } from "./demonstration";

test.each([
  ["link", ["2 tiles", "2 tiles", "no_path"]],
  ["match3", ["3 tiles", "no_run", "4 tiles", "3 tiles"]],
])("the how-to of %s shows what its captions say, every ten seconds", (game, story) => {
  vi.useFakeTimers().clearAllTimers();
  vi.stubGlobal("document", { hidden: false });
  const show = new Demonstration(lookOf(game).lesson);
  const seen: string[] = [];
  show.stage.onBeat = ({ clearing }) => clearing && seen.push(`${clearing.tiles.length} tiles`);
  show.hand.mistake.subscribe((mistake) => mistake && seen.push(mistake.reason));
  show.run();
  vi.advanceTimersByTime(20_000);
  expect(seen).toEqual([...story, ...story]);
});
