import { fitScreen } from "../board/fit";
import { router } from "../browser/router";
import { shapeOf } from "../games";
import { session } from "../net/session";
import type { GameName, Rules } from "../protocol";

const FINGERTIP_PX = 44;

/**
 * Calls `start` with the game's default preset, or with the one that has the largest tiles if the
 * default's are too small to touch on this screen. The presets come with the server's welcome.
 */
export function withStartingRules(game: GameName, start: (rules: Rules) => unknown): void {
  const page = router.navigations.peek();
  const welcomed = session.welcome.peek();
  if (!welcomed) {
    const stop = session.welcome.subscribe((welcome) => {
      if (!welcome) return;
      stop();
      if (page === router.navigations.peek()) withStartingRules(game, start);
    });
    return;
  }
  const screen = { width: innerWidth, height: innerHeight };
  const tileOf = (rules: Rules) =>
    Math.min(fitScreen(shapeOf(rules, screen), screen).tile, FINGERTIP_PX);
  const presets = Object.values(welcomed.catalogue.games[game]?.presets ?? {});
  // The sort is stable, so the default stays first unless another is better.
  const [best] = presets.filter((it) => !it.battle).sort((a, b) => tileOf(b) - tileOf(a));
  if (best) start(best);
}
