import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { playBeat, playSound } from "../sound";
import type { Table } from "../state/table";
import { STREAK_CHEERED_EVERY } from "./Lane";

/** A player hears their own board and the turns of the match. A spectator hears nothing. */
export function useRaceSounds(table: Table): void {
  const { phase, result } = table.mirror.value.room;
  const seat = table.seat.value;
  const [hand, stage] = [table.hand.value, table.stages.value[seat ?? -1]];

  const lastPhase = useRef(phase);
  useEffect(() => {
    if (seat === null || phase === lastPhase.current) return;
    lastPhase.current = phase;
    if (phase === "playing") playSound("go");
    if (phase === "finished") {
      playSound(result?.outcome === "won" && result.places[seat] === 1 ? "win" : "end");
    }
  }, [phase, seat]);

  useEffect(() => {
    if (!hand || !stage) return;
    stage.onBeat = (beat) => playBeat(beat, Math.floor(hand.streak.peek() / 2));
    const stops = [
      onChange(hand.selected, (id) => id !== null && !hand.mistake.peek() && playSound("pick")),
      onChange(hand.mistake, (mistake) => mistake && playSound("mistake")),
      onChange(hand.hinted, (tiles) => tiles.length > 0 && playSound("hint")),
      onChange(hand.streak, (n) => n > 0 && n % STREAK_CHEERED_EVERY === 0 && playSound("streak")),
    ];
    return () => {
      stage.onBeat = undefined;
      for (const stop of stops) stop();
    };
  }, [hand, stage]);
}

function onChange<T>(source: ReadonlySignal<T>, changed: (value: T) => unknown): () => void {
  let isFirst = true;
  return source.subscribe((value) => {
    if (!isFirst) changed(value);
    isFirst = false;
  });
}
