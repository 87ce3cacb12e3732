import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

/** Stands in for every page's title while something calls the player back to this tab. */
export const alarm = signal<string | null>(null);

export function useTitle(title: string): void {
  const shown = alarm.value ?? title;
  // A hidden tab may put off an ordinary effect.
  useLayoutEffect(() => {
    document.title = `${shown} · tilerace`;
  }, [shown]);
}
