import type { Shape } from "../board/fit";
import { windowSize } from "../browser/dom";
import { type Phrase, say } from "../i18n/phrases";
import type { GameName, Rules } from "../protocol";
import type { GameDefinition } from "./definition";
import { link } from "./link";
import { match3 } from "./match3";

export const DEFINITIONS: Record<string, GameDefinition> = { link, match3 } satisfies Record<
  GameName,
  unknown
>;

export const GAMES = Object.keys(DEFINITIONS) as GameName[];

export function definitionOf(game: string): GameDefinition {
  const definition = DEFINITIONS[game];
  if (!definition) throw new Error(`This page is too old to show ${game}.`);
  return definition;
}

/** The game's title, which says so if it is a battle. */
export function titleOf({ game, battle }: { game: string; battle?: boolean }): string {
  const { title } = definitionOf(game);
  return battle ? say([`${title} battle`, `${title}对攻`, `${title}對攻`]) : title;
}

export function phrasesOfAllGames(sort: "names" | "reasons"): Record<string, Phrase> {
  return Object.fromEntries(
    Object.values(DEFINITIONS).flatMap((definition) => Object.entries(definition[sort])),
  );
}

export function shapeOf(rules: Rules, screen = windowSize()): Shape {
  const { rows, columns } = rules;
  // Depends on the screen and not the panel, so that all boards have the same orientation.
  const turnable = definitionOf(rules.game).turnable && screen.height > screen.width;
  return { rows, columns, turnable, margin: "around" in rules && rules.around ? 0.6 : 0 };
}
