import { type Signal, signal } from "@preact/signals";

const PREFIX = "tilerace.";

// Where storage is blocked or full, a value lasts as long as the page.
const unsaved = new Map<string, string | null>();

export function stored(key: string): string | null {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function store(key: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Calls back when another tab changes the value. */
export function whenStored(key: string, changed: () => void): void {
  globalThis.addEventListener?.("storage", (event) => {
    if (event.key === PREFIX + key) changed();
  });
}

/** A signal that outlasts the page and is shared between tabs. The first choice is the default. */
export function remembered<const T extends string | number | boolean>(
  key: string,
  choices: readonly [T, ...T[]],
): Signal<T> {
  const read = () => choices.find((choice) => String(choice) === stored(key)) ?? choices[0];
  const preference = signal<T>(read());
  preference.subscribe((choice) => {
    if (choice !== read()) store(key, String(choice));
  });
  whenStored(key, () => {
    preference.value = read();
  });
  return preference;
}
