import { batch, computed, signal } from "@preact/signals";
import { BoardAnimator } from "../board/animator";
import { ExchangeFeed } from "../model/battle";
import type { ReplayIndex } from "./replayIndex";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const TICK_MS = 30;
/** A longer gap between ticks means that the tab slept. Playback does not skip that time. */
const LONGEST_TICK_MS = 250;

/** Plays, pauses and seeks one recorded game, with an animator for each seat. */
export class ReplayPlayer {
  readonly animators: readonly BoardAnimator[];
  readonly exchanges = new ExchangeFeed();
  readonly seeks = signal(0);
  readonly ms = signal(0);
  readonly position = signal(0);
  readonly speed = signal(1);
  readonly isPlaying = signal(false);
  readonly isAtEnd = computed(
    () =>
      this.ms.value >= this.replayIndex.lengthMs &&
      this.position.value === this.replayIndex.game.moves.length,
  );
  /** Counted first, so that the boards are not drawn again at every tick of the clock. */
  private readonly resignedCount = computed(
    () => this.replayIndex.resignedBy(this.position.value, this.ms.value).length,
  );
  readonly resigned = computed(() =>
    this.replayIndex.resignations.slice(0, this.resignedCount.value).map(({ seat }) => seat),
  );
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(readonly replayIndex: ReplayIndex) {
    this.animators = (replayIndex.racers[0] ?? []).map(
      (_, seat) => new BoardAnimator(replayIndex.boardAt(seat, 0)),
    );
  }

  play(): void {
    if (this.isPlaying.peek()) return;
    if (this.isAtEnd.peek()) this.show(0, 0);
    this.isPlaying.value = true;
    let last = performance.now();
    this.timer = setInterval(() => {
      const now = performance.now();
      const passed = document.hidden ? 0 : Math.min(now - last, LONGEST_TICK_MS);
      last = now;
      const ms = Math.min(this.ms.peek() + passed * this.speed.peek(), this.replayIndex.lengthMs);
      this.run(this.replayIndex.positionAt(ms), ms);
      if (this.isAtEnd.peek()) this.pause();
    }, TICK_MS);
  }

  pause(): void {
    clearInterval(this.timer);
    this.isPlaying.value = false;
  }

  toggle(): void {
    if (this.isPlaying.peek()) this.pause();
    else this.play();
  }

  setSpeed(speed: number): void {
    this.speed.value = speed;
    for (const animator of this.animators) animator.speed = speed;
  }

  seek(wanted: number): void {
    const ms = Math.max(0, Math.min(wanted, this.replayIndex.lengthMs));
    this.show(ms === 0 ? 0 : this.replayIndex.positionAt(ms), ms);
  }

  /** Steps one move forwards or back: any seat's, or this seat's. A step forwards is animated. */
  step(way: 1 | -1, seat: number | null): void {
    this.pause();
    const position = this.replayIndex.neighbour(this.position.peek(), way, seat);
    if (position === null) this.seek(this.replayIndex.lengthMs);
    else if (way < 0) this.show(position, this.replayIndex.timeOf(position));
    else this.run(position, this.replayIndex.timeOf(position));
  }

  /** The position of the next or the previous change of lead, if there is one. */
  leadChange(way: 1 | -1): number | undefined {
    const ahead = this.replayIndex.leadChanges.filter((at) => way * (at - this.position.value) > 0);
    return way > 0 ? ahead[0] : ahead.pop();
  }

  skipToChange(way: 1 | -1): void {
    const position = this.leadChange(way);
    if (position === undefined) return;
    this.pause();
    this.show(position, this.replayIndex.timeOf(position));
  }

  private run(position: number, ms: number): void {
    batch(() => {
      for (const { seat, steps, exchange } of this.replayIndex.game.moves.slice(
        this.position.peek(),
        position,
      )) {
        this.animators[seat]?.play(steps);
        if (exchange) this.exchanges.publish(exchange, seat);
      }
      this.position.value = position;
      this.ms.value = ms;
    });
  }

  private show(position: number, ms: number): void {
    batch(() => {
      for (const [seat, animator] of this.animators.entries())
        animator.jump(this.replayIndex.boardAt(seat, position));
      this.seeks.value++;
      this.position.value = position;
      this.ms.value = ms;
    });
  }
}
