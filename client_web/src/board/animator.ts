import { batch, signal } from "@preact/signals";
import { type AnimationStep, animationsOf, type Clearing } from "../model/animation";
import { type Board, tileWith } from "../model/board";
import type { Step } from "../protocol";

/** The short-lived effect that is drawn where tiles were cleared. */
export interface ClearEffect extends Clearing {
  readonly key: number;
  /** By `performance.now()`. */
  readonly start: number;
}

export interface BoardFrame {
  readonly board: Board;
  /** How the tiles move here from the previous frame. Null means no animation. */
  readonly motion: { readonly kind: AnimationStep["kind"]; readonly ms: number } | null;
}

const STEP_MS = { swap: 110, clear: 160, fall: 200, shuffle: 420, ice: 240, thaw: 160, hint: 60 };
/** Tiles wait this long before they fall, so that it can be seen what a power cleared. */
const POWER_MS = 340;
const HURRIED_MS = 55;
const EFFECT_MS = 750;
const LONGEST_QUEUE = 32;

/** Queues and plays one board's animation steps, speeding up so that it never lags far behind. */
export class BoardAnimator {
  readonly frame;
  readonly effects = signal<readonly ClearEffect[]>([]);
  readonly isPlaying = signal(false);
  /** 2 plays twice as fast. */
  speed = 1;
  /** Called with each step as it is shown. */
  onStep: ((animation: AnimationStep) => void) | undefined;
  private queue: AnimationStep[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private effectTimer: ReturnType<typeof setTimeout> | undefined;
  private hurried = false;
  private effectCount = 0;

  constructor(
    board: Board,
    private readonly isHidden = () => document.hidden,
  ) {
    this.frame = signal<BoardFrame>({ board, motion: null });
  }

  /** The board after all queued steps have played. */
  get latest(): Board {
    return this.queue.at(-1)?.board ?? this.frame.peek().board;
  }

  /** Plays a move, and speeds up any that is still playing. */
  play(steps: readonly Step[]): void {
    this.hurry();
    this.enqueue(animationsOf(this.latest, steps));
  }

  enqueue(animations: readonly AnimationStep[]): void {
    this.queue.push(...animations);
    if (this.timer === undefined || this.mustSkip()) this.next();
  }

  /** Skips the queued steps and shows the first of these at once. */
  skipTo(animations: readonly AnimationStep[]): void {
    const { board } = this.frame.peek();
    batch(() => {
      for (const { clearing } of this.queue) {
        const visible = clearing?.tiles.flatMap(({ id }) => tileWith(board, id) ?? []) ?? [];
        if (clearing) this.addEffect({ ...clearing, tiles: visible });
      }
      this.queue = [...animations];
      this.hurried = false;
      this.next();
    });
  }

  /** Shows this board with no animation, and drops the queued steps. */
  jump(board: Board): void {
    this.queue = [];
    this.next();
    this.frame.value = { board, motion: null };
    this.effects.value = [];
  }

  /** Speeds up the queued steps, for a player who has touched the board. */
  hurry(): void {
    if (this.timer === undefined || this.hurried) return;
    this.hurried = true;
    this.wait(HURRIED_MS / this.speed);
  }

  private mustSkip(): boolean {
    return this.queue.length > (this.isHidden() ? 0 : LONGEST_QUEUE);
  }

  private next(): void {
    if (this.mustSkip()) {
      this.jump(this.latest);
      return;
    }
    const animation = this.queue.shift();
    if (animation) this.show(animation);
    else {
      clearTimeout(this.timer);
      this.timer = undefined;
      this.hurried = false;
      this.isPlaying.value = false;
    }
  }

  private show(animation: AnimationStep): void {
    const { kind, board, clearing } = animation;
    const ms = (this.hurried ? HURRIED_MS : lengthOf(animation)) / this.speed;
    batch(() => {
      this.frame.value = { board, motion: { kind, ms } };
      this.isPlaying.value = true;
      if (clearing) this.addEffect(clearing);
    });
    this.wait(ms);
    this.onStep?.(animation);
  }

  private wait(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.next(), ms);
  }

  /** Finished effects are removed when the next is added, which saves a timer for each. */
  private addEffect(clearing: Clearing): void {
    const [now, ms] = [performance.now(), EFFECT_MS / this.speed];
    const live = this.effects.peek().filter(({ start }) => start + ms > now);
    this.effects.value = [...live, { ...clearing, key: this.effectCount++, start: now }];
    clearTimeout(this.effectTimer);
    this.effectTimer = setTimeout(() => {
      this.effects.value = [];
    }, ms);
  }
}

/** A linked pair's tiles slide in the same step, so a power does not hold them up. */
function lengthOf({ kind, clearing }: AnimationStep): number {
  const waitsForPower = !clearing?.path && clearing?.groups.some(({ power }) => power);
  return waitsForPower ? POWER_MS : STEP_MS[kind];
}
