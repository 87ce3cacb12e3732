import { useWindowEvents } from "../browser/useWindowEvents";
import { type Projector, SPEEDS } from "./projector";

const SKIP_MS = 5000;

/** The replay's keys work anywhere on the page, unless the focused control needs them. */
export function useTransportKeys(projector: Projector, seat: number | null): void {
  const skip = (way: number) => projector.seek(projector.ms.peek() + way * SKIP_MS);
  const shift = (way: number) => {
    const speed = SPEEDS[SPEEDS.indexOf(projector.speed.peek()) + way];
    if (speed) projector.setSpeed(speed);
  };
  useWindowEvents(["keydown"], (event) => {
    const target = event.target as HTMLElement;
    const isSlider = target.matches("[type=range]");
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    // Many keyboards type a bracket with AltGr.
    if (isChord && !event.getModifierState("AltGraph")) return;
    if (!isSlider && target.matches("input, select, textarea")) return;
    if (event.key === " " && target.matches("button, summary")) return;
    const move = (way: 1 | -1) => (event.shiftKey ? skip(way) : projector.step(way, seat));
    const actions: Record<string, (() => void) | false> = {
      " ": () => projector.toggle(),
      k: () => projector.toggle(),
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      ArrowDown: isSlider && (() => skip(-1)),
      ArrowUp: isSlider && (() => skip(1)),
      "[": () => projector.skipToChange(-1),
      "]": () => projector.skipToChange(1),
      "-": () => shift(-1),
      "+": () => shift(1),
      "=": () => shift(1),
      Home: () => projector.seek(0),
      End: () => projector.seek(Number.POSITIVE_INFINITY),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
