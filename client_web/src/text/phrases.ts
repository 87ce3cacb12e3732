import { LANGUAGES, language } from "./language";

export type Phrase = readonly [english: string, simplified: string, traditional: string];

type Entry = Phrase | ((...details: never[]) => Phrase) | Book;
interface Book {
  readonly [key: string]: Entry;
}

type Spoken<T> = T extends Phrase
  ? string
  : T extends (...details: infer Details) => Phrase
    ? (...details: Details) => string
    : { readonly [Key in keyof T]: Spoken<T[Key]> };

export function say(phrase: Phrase): string {
  return phrase[LANGUAGES.indexOf(language.value)] ?? phrase[0];
}

/** Each entry is read in the language of the moment, so a component that shows one follows it. */
export function phrases<T extends Book>(book: T): Spoken<T> {
  const spoken = {};
  for (const [key, entry] of Object.entries(book)) {
    Object.defineProperty(spoken, key, { enumerable: true, get: reader(entry) });
  }
  return spoken as Spoken<T>;
}

function reader(entry: Entry): () => unknown {
  if (Array.isArray(entry)) return () => say(entry as unknown as Phrase);
  const fixed =
    typeof entry === "function"
      ? (...details: never[]) => say(entry(...details))
      : phrases(entry as Book);
  return () => fixed;
}
