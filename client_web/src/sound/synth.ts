import { afterPaint } from "../browser/paint";
import { storedSignal } from "../browser/storage";

/** A note: its pitch in semitones above A4, its start and its length in seconds. */
type Note = readonly [semitones: number, at: number, seconds: number];

export interface Tune {
  wave: OscillatorType;
  volume: number;
  notes: readonly Note[];
  /** By how many semitones each note rises while it lasts. */
  slide?: number;
}

export const muted = storedSignal<boolean>("muted", [false, true]);

let context: AudioContext | undefined;

/** Browsers allow sound only after a user's gesture, and iOS stops it after each phone call. */
export function unlock(): void {
  if (muted.peek() || context?.state === "running" || !globalThis.AudioContext) return;
  context ??= new AudioContext();
  context.resume().catch(() => "The next gesture tries again.");
}

for (const gesture of ["pointerup", "touchend", "keydown"]) {
  globalThis.addEventListener?.(gesture, unlock, { capture: true, passive: true });
}

export function playTune(tune: Tune, transposed = 0, delayMs = 0): void {
  afterPaint(() => playNotes(tune, transposed, delayMs));
}

function playNotes({ wave, volume, notes, slide }: Tune, transposed: number, delayMs: number) {
  // A stopped context would keep its notes, and play them all at once later.
  if (muted.peek() || context?.state !== "running") return;
  for (const [semitones, at, seconds] of notes) {
    const start = context.currentTime + delayMs / 1000 + at;
    const [oscillator, envelope] = [context.createOscillator(), context.createGain()];
    oscillator.type = wave;
    oscillator.frequency.value = 440 * 2 ** ((semitones + transposed) / 12);
    if (slide) {
      oscillator.detune.setValueAtTime(0, start);
      oscillator.detune.linearRampToValueAtTime(100 * slide, start + seconds);
    }
    envelope.gain.value = 0;
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(volume, start + 0.005);
    envelope.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
    oscillator.connect(envelope).connect(context.destination);
    oscillator.start(start);
    oscillator.stop(start + seconds);
  }
}
