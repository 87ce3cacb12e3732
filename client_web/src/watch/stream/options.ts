import { LANGUAGES } from "../../i18n/language";

/** The first of each option's choices is its default. */
export const CHOICES = {
  layout: ["side", "focus", "scores"],
  names: ["all", "own", "none"],
  theme: ["dark", "light"],
  lang: ["auto", ...LANGUAGES],
} as const;

type Option = keyof typeof CHOICES;
export type StreamOptions = { [Key in Option]: (typeof CHOICES)[Key][number] };

export const OPTIONS = Object.keys(CHOICES) as Option[];

export function optionsIn(query: string): StreamOptions {
  const given = new URLSearchParams(query);
  const entries = OPTIONS.map((option) => {
    const value = given.get(option)?.toLowerCase();
    const choice = CHOICES[option].find((each) => each.toLowerCase() === value);
    // A mistyped `names` hides all names, because its author wanted some hidden.
    const fallback = option === "names" && value !== undefined ? "none" : CHOICES[option][0];
    return [option, choice ?? fallback];
  });
  return Object.fromEntries(entries);
}

export function queryOf(options: StreamOptions): string {
  const changed = OPTIONS.filter((option) => options[option] !== CHOICES[option][0]);
  return changed.map((option, at) => `${at ? "&" : "?"}${option}=${options[option]}`).join("");
}
