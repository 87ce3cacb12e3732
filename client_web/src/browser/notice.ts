import { signal } from "@preact/signals";

const NOTICE_MS = 5000;

/** The notice at the bottom of every screen, which screen readers announce. */
export const notice = signal<string | null>(null);

let timer: ReturnType<typeof setTimeout> | undefined;

export function showNotice(words: string): void {
  notice.value = words;
  clearTimeout(timer);
  timer = setTimeout(() => {
    notice.value = null;
  }, NOTICE_MS);
}
