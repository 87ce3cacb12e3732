import { signal } from "@preact/signals";

const NOTICE_MS = 5000;

/** A line at the foot of every screen, which screen readers announce. */
export const notice = signal<string | null>(null);

let timer: ReturnType<typeof setTimeout> | undefined;

export function tell(words: string): void {
  notice.value = words;
  clearTimeout(timer);
  timer = setTimeout(() => {
    notice.value = null;
  }, NOTICE_MS);
}
