import { fitScreen, type Size } from "../board/fit";
import { windowSize } from "../browser/dom";
import { router } from "../browser/router";
import { shapeOf } from "../games";
import { session } from "../net/session";
import type { GameName, Rules } from "../protocol";

const FINGERTIP_PX = 44;
/** A class plays on phones, whatever its host's screen. */
export const PHONE: Size = { width: 360, height: 640 };

/**
 * Calls `start` with the game's default preset, or with the one that has the largest tiles if the
 * default's are too small to touch on the screen. The presets come with the server's welcome.
 */
export function withStartingRules(
  game: GameName,
  start: (rules: Rules) => unknown,
  screen = windowSize(),
): void {
  const page = router.navigations.peek();
  const welcomed = session.welcome.peek();
  if (!welcomed) {
    const stop = session.welcome.subscribe((welcome) => {
      if (!welcome) return;
      stop();
      if (page === router.navigations.peek()) withStartingRules(game, start, screen);
    });
    return;
  }
  const tileOf = (rules: Rules) =>
    Math.min(fitScreen(shapeOf(rules, screen), screen).tile, FINGERTIP_PX);
  const presets = Object.values(welcomed.catalogue.games[game]?.presets ?? {});
  // The sort is stable, so the default stays first unless another is better.
  const [best] = presets.filter((it) => !it.battle).sort((a, b) => tileOf(b) - tileOf(a));
  if (best) start(best);
}
