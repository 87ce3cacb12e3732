/** For a heading or a panel: a screen reader reads it, and no key acts on it. */
export function focusQuietly(element: HTMLElement | null): void {
  element?.setAttribute("tabindex", "-1");
  element?.focus({ preventScroll: true });
}
