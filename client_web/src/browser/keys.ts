/** Not the Enter that picks a word in Chinese input, which Safari marks only by its key code. */
export function isEnter(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !event.isComposing && event.keyCode !== 229;
}
