import { computed, signal } from "@preact/signals";
import { storedSignal } from "../browser/storage";

/** In the order of a phrase's three strings. */
export const LANGUAGES = ["en", "zh-Hans", "zh-Hant"] as const;
export type Language = (typeof LANGUAGES)[number];

/** The first of a browser's languages that the client supports. */
export function languageFor(tags: readonly string[]): Language {
  const tag = tags.find((each) => /^(en|zh|yue)\b/i.test(each)) ?? "en";
  if (/^en/i.test(tag)) return "en";
  if (/-(hans)\b/i.test(tag)) return "zh-Hans";
  return /^yue$|-(hant|tw|hk|mo)\b/i.test(tag) ? "zh-Hant" : "zh-Hans";
}

const chosenLanguage = storedSignal("language", ["browser", ...LANGUAGES]);
const browsers = () => languageFor(globalThis.navigator?.languages ?? []);

/** Set by a page's address, and never saved. */
export const languageOverride = signal<Language | null>(null);

export const language = computed<Language>(() => {
  const chosen = languageOverride.value ?? chosenLanguage.value;
  return chosen === "browser" ? browsers() : chosen;
});

/** Choosing the browser's own language means following the browser again. */
export function chooseLanguage(tag: Language): void {
  chosenLanguage.value = tag === browsers() ? "browser" : tag;
}
