import { LANGUAGES, language } from "./language";

export type Phrase = readonly [english: string, simplified: string, traditional: string];

type Entry = Phrase | ((...details: never[]) => Phrase) | PhraseTable;
interface PhraseTable {
  readonly [key: string]: Entry;
}

type Translated<T> = T extends Phrase
  ? string
  : T extends (...details: infer Details) => Phrase
    ? (...details: Details) => string
    : { readonly [Key in keyof T]: Translated<T[Key]> };

export function say(phrase: Phrase): string {
  return phrase[LANGUAGES.indexOf(language.value)] ?? phrase[0];
}

/** Each entry is read in the current language, so components update when the language changes. */
export function phrases<T extends PhraseTable>(table: T): Translated<T> {
  const translated = {};
  for (const [key, entry] of Object.entries(table)) {
    Object.defineProperty(translated, key, { enumerable: true, get: reader(entry) });
  }
  return translated as Translated<T>;
}

function reader(entry: Entry): () => unknown {
  if (Array.isArray(entry)) return () => say(entry as unknown as Phrase);
  const fixed =
    typeof entry === "function"
      ? (...details: never[]) => say(entry(...details))
      : phrases(entry as PhraseTable);
  return () => fixed;
}
