import type { Size } from "../board/fit";

/** `navigator.clipboard` does not exist on plain http in a LAN, and in-app browsers refuse it. */
export async function copy(words: string): Promise<boolean> {
  const focused = document.activeElement as HTMLElement | null;
  const box = Object.assign(document.createElement("textarea"), { value: words, readOnly: true });
  box.className = "offscreen";
  // Outside a modal dialog nothing can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, words.length);
  const isCopied = document.execCommand("copy");
  box.remove();
  focused?.focus({ preventScroll: true });
  if (isCopied || !navigator.clipboard) return isCopied;
  return navigator.clipboard.writeText(words).then(
    () => true,
    () => false,
  );
}

/** Focuses a heading or a panel, so that a screen reader reads it and no key activates it. */
export function focusForReading(element: HTMLElement | null): void {
  element?.setAttribute("tabindex", "-1");
  element?.focus({ preventScroll: true });
}

/** Excludes the Enter that confirms a word in Chinese input. Safari marks that only by key code. */
export function isEnter(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !event.isComposing && event.keyCode !== 229;
}

let reducedMotion: MediaQueryList | undefined;

export function prefersReducedMotion(): boolean {
  reducedMotion ??= matchMedia("(prefers-reduced-motion: reduce)");
  return reducedMotion.matches;
}

export function windowSize(): Size {
  return { width: innerWidth, height: innerHeight };
}
