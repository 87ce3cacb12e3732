import { type Signal, signal } from "@preact/signals";
import { isEmbed } from "./embed";

const PREFIX = "tilerace.";

// Holds values in memory when storage is blocked or full, and in an embed.
const unsaved = new Map<string, string | null>();

export function readStorage(key: string): string | null {
  if (isEmbed || unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function writeStorage(key: string, value: string | null): void {
  unsaved.set(key, value);
  if (isEmbed) return;
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    // It stays in memory.
  }
}

/** Calls back when another tab changes the value. */
export function onStorageChange(key: string, changed: () => void): void {
  globalThis.addEventListener?.("storage", (event) => {
    if (event.key === PREFIX + key) changed();
  });
}

/** A signal that is saved in storage and shared between tabs. The first choice is the default. */
export function storedSignal<const T extends string | number | boolean>(
  key: string,
  choices: readonly [T, ...T[]],
): Signal<T> {
  const read = () => choices.find((choice) => String(choice) === readStorage(key)) ?? choices[0];
  const preference = signal<T>(read());
  preference.subscribe((choice) => {
    if (choice !== read()) writeStorage(key, String(choice));
  });
  onStorageChange(key, () => {
    preference.value = read();
  });
  return preference;
}
