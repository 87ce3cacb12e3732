import { store, stored } from "../browser/preferences";

const KEY = "events";
const MOST = 30;

/** What this browser knows of an event that it has hosted, entered or been invited to. */
interface Memory {
  id: string;
  name?: string;
  invite?: string;
  isHost?: boolean;
  isEntrant?: boolean;
  /** Whether a call to a match may still come. */
  isDue?: boolean;
}

/** The latest first. */
export function memories(): Memory[] {
  try {
    const all: Memory[] = JSON.parse(stored(KEY) ?? "[]");
    return all.filter((memory) => typeof memory.id === "string");
  } catch {
    return [];
  }
}

export function memoryOf(id: string): Memory | undefined {
  return memories().find((memory) => memory.id === id);
}

export function remember(news: Memory): void {
  const old = memoryOf(news.id);
  const memory = { ...old, ...news };
  if (JSON.stringify(memory) !== JSON.stringify(old)) keep([memory, ...without(news.id)]);
}

export function forget(id: string): void {
  keep(without(id));
}

function without(id: string): Memory[] {
  return memories().filter((memory) => memory.id !== id);
}

function keep(all: Memory[]): void {
  store(KEY, JSON.stringify(all.slice(0, MOST)));
}
