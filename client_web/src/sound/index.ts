import type { AnimationStep } from "../model/animation";
import { muted, playTune, type Tune, unlock } from "./synth";

/** A sequence of notes, of which the last is held longer. */
function tune(wave: OscillatorType, volume: number, pace: number, ...pitches: number[]): Tune {
  const lengthOf = (index: number) => pace * (index === pitches.length - 1 ? 4 : 2);
  return { wave, volume, notes: pitches.map((pitch, at) => [pitch, at * pace, lengthOf(at)]) };
}

/** Notes that sound together and slide: a whoosh if they rise, and a thud if they fall. */
function sweep(
  wave: OscillatorType,
  volume: number,
  seconds: number,
  slide: number,
  ...pitches: number[]
): Tune {
  return { wave, volume, slide, notes: pitches.map((pitch) => [pitch, 0, seconds]) };
}

/** By the name of the power, or the pair of powers, that fired. */
const POWERS: Record<string, Tune> = {
  row: sweep("sawtooth", 0.07, 0.3, 19, 3),
  column: sweep("sawtooth", 0.07, 0.3, -19, 22),
  cross: sweep("sawtooth", 0.06, 0.45, 19, -2, 3),
  wide_cross: sweep("sawtooth", 0.06, 0.65, 24, -14, -9, -2),
  bomb: sweep("square", 0.08, 0.4, -24, -14, -13),
  big_bomb: sweep("square", 0.08, 0.75, -28, -17, -16, -11),
  prism: tune("sine", 0.13, 0.035, 15, 19, 22, 27, 31, 34, 39),
  board: tune("triangle", 0.16, 0.05, -9, 3, 10, 15, 19, 22, 27, 34, 39),
  compass: tune("sine", 0.14, 0.06, 22, 15, 27),
  frost: tune("sine", 0.1, 0.03, 39, 34, 36, 29, 31),
  shield: sweep("triangle", 0.12, 0.5, 2, -4, 3, 8),
};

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
  attack: sweep("triangle", 0.16, 0.4, 24, -9, -2),
  incoming: tune("square", 0.05, 0.07, 9, 3, 9, 3),
  counter: tune("square", 0.05, 0.035, 15, 22, 27),
  blocked: sweep("triangle", 0.14, 0.3, -1, 20, 26),
  ice: { ...tune("triangle", 0.16, 0.03, 32, 25, 28, -12), slide: -5 },
  thaw: sweep("sine", 0.1, 0.15, 9, 19),
  danger: { ...tune("triangle", 0.3, 0.13, -17, -19), slide: -6 },
  knockout: sweep("sawtooth", 0.09, 1.2, -30, 3, -3, -9, -21),
};

type Sound = keyof typeof TUNES;

/** A pentatonic scale, so that any sequence of its steps is in tune. */
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19];

/** Silent in a hidden tab. A higher `step` plays it higher. */
export function playSound(sound: Sound, step = 0, delayMs = 0): void {
  if (!document.hidden) playTune(TUNES[sound], SCALE[Math.min(step, SCALE.length - 1)], delayMs);
}

/** "Your match is ready": the one sound that a hidden tab makes. */
export function playMatchReady(): void {
  playTune(TUNES.ready);
}

/** For `BoardAnimator.onStep`. Each step of a chain sounds higher. */
export function playStepSound({ kind, clearing }: AnimationStep, step = 0): void {
  if (kind !== "fall") playSound(kind, clearing ? step + clearing.chain - 1 : 0);
  // Once for each kind, since a prism can fire a dozen alike.
  for (const power of new Set(clearing?.groups.map((group) => group.power))) {
    const tune = POWERS[power ?? ""];
    if (tune && !document.hidden) playTune(tune);
  }
}

export function toggleMute(): void {
  muted.value = !muted.peek();
  unlock();
}
