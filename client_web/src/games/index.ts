import type { Shape, Size } from "../board/fit";
import type { Rules } from "../protocol";
import type { Phrase } from "../text/phrases";
import { link } from "./link";
import type { GameLook } from "./look";
import { match3 } from "./match3";

export const LOOKS: Record<string, GameLook> = { link, match3 };

export const GAMES = Object.keys(LOOKS);

/** For a name from an address, which may be anything. */
export function gameNamed(asked: string | undefined): string {
  return GAMES.find((game) => game === asked) ?? "link";
}

export function lookOf(game: string): GameLook {
  const look = LOOKS[game];
  if (!look) throw new Error(`This page is too old to show ${game}.`);
  return look;
}

export function wordsOfAll(sort: "names" | "reasons"): Record<string, Phrase> {
  return Object.fromEntries(Object.values(LOOKS).flatMap((look) => Object.entries(look[sort])));
}

export function shapeOf(rules: Rules, screen: Size): Shape {
  const { rows, columns } = rules;
  // By the screen and not the lane, so that a rival's board lies the same way as one's own.
  const turnable = lookOf(rules.game).turnable && screen.height > screen.width;
  return { rows, columns, turnable, margin: rules.around ? 0.6 : 0 };
}
