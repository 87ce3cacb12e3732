import { batch, computed, signal } from "@preact/signals";
import { Stage } from "../board/stage";
import { spellsIn } from "../watch/lead";
import type { Reel } from "./reel";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const TICK_MS = 30;
/** A longer gap between ticks is a tab that slept, and its viewer has missed nothing. */
const LONGEST_TICK_MS = 250;

/** Plays one reel onto a stage for each seat. */
export class Projector {
  readonly stages: readonly Stage[];
  readonly ms = signal(0);
  readonly position = signal(0);
  readonly speed = signal(1);
  readonly isPlaying = signal(false);
  readonly isAtEnd = computed(
    () =>
      this.ms.value >= this.reel.lengthMs && this.position.value === this.reel.game.moves.length,
  );
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(readonly reel: Reel) {
    this.stages = (reel.samples[0]?.scores ?? []).map(
      (_, seat) => new Stage(reel.boardAt(seat, 0)),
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
      const ms = Math.min(this.ms.peek() + passed * this.speed.peek(), this.reel.lengthMs);
      this.run(this.reel.positionAt(ms), ms);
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
    for (const stage of this.stages) stage.speed = speed;
  }

  seek(wanted: number): void {
    const ms = Math.max(0, Math.min(wanted, this.reel.lengthMs));
    this.show(ms === 0 ? 0 : this.reel.positionAt(ms), ms);
  }

  /** One move on or back: anyone's, or this seat's. A move forwards is animated. */
  step(way: 1 | -1, seat: number | null): void {
    this.pause();
    const position = this.reel.neighbour(this.position.peek(), way, seat);
    if (position === null) this.seek(this.reel.lengthMs);
    else if (way < 0) this.show(position, this.reel.timeOf(position));
    else this.run(position, this.reel.timeOf(position));
  }

  /** To the move by which the lead next changed, or last did. */
  skipToChange(way: 1 | -1): void {
    const { samples } = this.reel;
    const changes = spellsIn(samples).slice(1);
    const positions = changes.map(({ from }) => samples.indexOf(from));
    const now = this.position.peek();
    const position = (way > 0 ? positions : positions.reverse()).find((at) => way * (at - now) > 0);
    this.pause();
    if (position !== undefined) this.show(position, this.reel.timeOf(position));
    else this.seek(way > 0 ? this.reel.lengthMs : 0);
  }

  private run(position: number, ms: number): void {
    batch(() => {
      for (const { seat, steps } of this.reel.game.moves.slice(this.position.peek(), position)) {
        this.stages[seat]?.play(steps);
      }
      this.position.value = position;
      this.ms.value = ms;
    });
  }

  private show(position: number, ms: number): void {
    batch(() => {
      for (const [seat, stage] of this.stages.entries())
        stage.jump(this.reel.boardAt(seat, position));
      this.position.value = position;
      this.ms.value = ms;
    });
  }
}
