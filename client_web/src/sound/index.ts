import type { AnimationStep } from "../model/animation";
import { muted, playTune, type Tune, unlock } from "./synth";

/** A sequence of notes, of which the last is held longer. */
function tune(wave: OscillatorType, volume: number, pace: number, ...pitches: number[]): Tune {
  const lengthOf = (index: number) => pace * (index === pitches.length - 1 ? 4 : 2);
  return { wave, volume, notes: pitches.map((pitch, at) => [pitch, at * pace, lengthOf(at)]) };
}

const TUNES = {
  pick: tune("triangle", 0.12, 0.02, 10),
  swap: tune("sine", 0.14, 0.025, -2, 3),
  clear: tune("triangle", 0.2, 0.055, 3, 10),
  mistake: tune("square", 0.04, 0.06, -14, -17),
  shuffle: tune("triangle", 0.12, 0.045, 3, 10, 5, 12, 7, 15),
  hint: tune("sine", 0.14, 0.07, 19, 22),
  streak: tune("triangle", 0.14, 0.05, 15, 19, 22, 27),
  tick: tune("sine", 0.18, 0.04, 3),
  go: tune("sine", 0.22, 0.12, 15),
  emote: tune("sine", 0.12, 0.04, 12, 17),
  win: tune("triangle", 0.2, 0.12, 3, 7, 10, 15, 10, 15),
  end: tune("triangle", 0.18, 0.17, 7, 3, -2),
  ready: tune("triangle", 0.25, 0.14, 10, 15, 19, 22),
};

type Sound = keyof typeof TUNES;

/** A pentatonic scale, so that any sequence of its steps is in tune. */
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19];

/** Silent in a hidden tab. A higher `step` plays it higher. */
export function playSound(sound: Sound, step = 0): void {
  if (!document.hidden) playTune(TUNES[sound], SCALE[Math.min(step, SCALE.length - 1)]);
}

/** "Your match is ready": the one sound that a hidden tab makes. */
export function playMatchReady(): void {
  playTune(TUNES.ready);
}

/** For `BoardAnimator.onStep`. Each step of a chain sounds higher. */
export function playStepSound({ kind, clearing }: AnimationStep, step = 0): void {
  if (kind === "fall" || kind === "ice" || kind === "thaw") return;
  playSound(kind, clearing ? step + clearing.chain - 1 : 0);
}

export function toggleMute(): void {
  muted.value = !muted.peek();
  unlock();
}
