import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { playSound, playStepSound } from "../sound";
import type { RoomStore } from "../state/roomStore";
import { STREAK_MILESTONE } from "./SeatPanel";

/** Plays sounds for the player's own board and the match's phases. A spectator gets none. */
export function useRaceSounds(store: RoomStore, resultDelayMs: number): void {
  const { phase, result } = store.replica.value.room;
  const seat = store.seat.value;
  const [controller, animator] = [store.controller.value, store.animators.value[seat ?? -1]];

  const lastPhase = useRef(phase);
  useEffect(() => {
    if (seat === null || phase === lastPhase.current) return;
    lastPhase.current = phase;
    if (phase === "playing") playSound("go");
    if (phase === "finished") {
      const hasWon = result?.outcome === "won" && result.places[seat] === 1;
      playSound(hasWon ? "win" : "end", 0, resultDelayMs);
    }
  }, [phase, seat]);

  useEffect(() => {
    if (!controller || !animator) return;
    animator.onStep = (animation) =>
      playStepSound(animation, Math.floor(controller.streak.peek() / 2));
    const stops = [
      onChange(
        controller.selected,
        (id) => id !== null && !controller.mistake.peek() && playSound("pick"),
      ),
      onChange(controller.mistake, (mistake) => mistake && playSound("mistake")),
      onChange(controller.hinted, (tiles) => tiles.length > 0 && playSound("hint")),
      onChange(
        controller.streak,
        (n) => n > 0 && n % STREAK_MILESTONE === 0 && playSound("streak"),
      ),
    ];
    return () => {
      animator.onStep = undefined;
      for (const stop of stops) stop();
    };
  }, [controller, animator]);
}

function onChange<T>(source: ReadonlySignal<T>, changed: (value: T) => unknown): () => void {
  let isFirst = true;
  return source.subscribe((value) => {
    if (!isFirst) changed(value);
    isFirst = false;
  });
}
