import type { Shape, Size } from "../board/fit";
import type { Phrase } from "../i18n/phrases";
import type { GameName, Rules } from "../protocol";
import type { GameDefinition } from "./definition";
import { link } from "./link";
import { match3 } from "./match3";

export const DEFINITIONS: Record<string, GameDefinition> = { link, match3 } satisfies Record<
  GameName,
  unknown
>;

export const GAMES = Object.keys(DEFINITIONS) as GameName[];

/** The game with this name, or the default. The name comes from an address, so may be anything. */
export function gameNamed(asked: string | undefined): string {
  return GAMES.find((game) => game === asked) ?? "link";
}

export function definitionOf(game: string): GameDefinition {
  const definition = DEFINITIONS[game];
  if (!definition) throw new Error(`This page is too old to show ${game}.`);
  return definition;
}

export function phrasesOfAllGames(sort: "names" | "reasons"): Record<string, Phrase> {
  return Object.fromEntries(
    Object.values(DEFINITIONS).flatMap((definition) => Object.entries(definition[sort])),
  );
}

export function shapeOf(rules: Rules, screen: Size): Shape {
  const { rows, columns } = rules;
  // Depends on the screen and not the panel, so that all boards have the same orientation.
  const turnable = definitionOf(rules.game).turnable && screen.height > screen.width;
  return { rows, columns, turnable, margin: "around" in rules && rules.around ? 0.6 : 0 };
}
