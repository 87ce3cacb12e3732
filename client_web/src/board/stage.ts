import { batch, signal } from "@preact/signals";
import { type Beat, beatsOf, type Clearing } from "../model/beats";
import { type Board, tileWith } from "../model/board";
import type { Step } from "../protocol";

/** What a clearing leaves on screen for a moment. */
export interface Flourish extends Clearing {
  readonly key: number;
  readonly until: number;
}

export interface Scene {
  readonly board: Board;
  /** How the tiles get here from the scene before. Null is at once. */
  readonly motion: { readonly kind: Beat["kind"]; readonly ms: number } | null;
  /** How far above its cell each new tile starts. */
  readonly drops: ReadonlyMap<number, number>;
}

const BEAT_MS = { swap: 110, clear: 160, fall: 200, shuffle: 420 };
const HURRIED_MS = 55;
const FLOURISH_MS = 750;
const LONGEST_QUEUE = 32;

/** Plays one board's moves beat by beat, and never falls far behind them. */
export class Stage {
  readonly scene;
  readonly flourishes = signal<readonly Flourish[]>([]);
  /** 2 plays twice as fast. */
  speed = 1;
  /** Hears each beat as it is shown. */
  onBeat: ((beat: Beat) => void) | undefined;
  private queue: Beat[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private sweeper: ReturnType<typeof setTimeout> | undefined;
  private hurried = false;
  private flourishCount = 0;

  constructor(
    board: Board,
    private readonly isHidden = () => document.hidden,
  ) {
    this.scene = signal<Scene>({ board, motion: null, drops: new Map() });
  }

  /** The board once all that is queued has played. */
  get latest(): Board {
    return this.queue[this.queue.length - 1]?.board ?? this.scene.peek().board;
  }

  /** Plays a move, and hurries any that is still playing. */
  play(steps: readonly Step[]): void {
    this.hurry();
    this.enqueue(beatsOf(this.latest, steps));
  }

  enqueue(beats: readonly Beat[]): void {
    this.queue.push(...beats);
    if (this.timer === undefined || this.mustSkip()) this.next();
  }

  /** Shows the first of these beats now. What was queued happens in the same moment. */
  cutTo(beats: readonly Beat[]): void {
    const { board } = this.scene.peek();
    batch(() => {
      for (const { clearing } of this.queue) {
        const inSight = clearing?.tiles.flatMap(({ id }) => tileWith(board, id) ?? []) ?? [];
        if (clearing) this.celebrate({ ...clearing, tiles: inSight });
      }
      this.queue = [...beats];
      this.hurried = false;
      this.next();
    });
  }

  /** Shows this board with no animation, and forgets what was queued. */
  jump(board: Board): void {
    this.queue = [];
    this.next();
    this.scene.value = { board, motion: null, drops: new Map() };
    this.flourishes.value = [];
  }

  /** The player has touched the board, and wants to see where things stand. */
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
    const beat = this.queue.shift();
    if (beat) this.show(beat);
    else {
      clearTimeout(this.timer);
      this.timer = undefined;
      this.hurried = false;
    }
  }

  private show(beat: Beat): void {
    const { kind, board, clearing } = beat;
    const ms = (this.hurried ? HURRIED_MS : BEAT_MS[kind]) / this.speed;
    const drops = dropsBetween(this.scene.peek().board, board);
    batch(() => {
      this.scene.value = { board, motion: { kind, ms }, drops };
      if (clearing) this.celebrate(clearing);
    });
    this.wait(ms);
    this.onBeat?.(beat);
  }

  private wait(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.next(), ms);
  }

  /** Spent flourishes go as the next one comes, which spares a slow phone a repaint for each. */
  private celebrate(clearing: Clearing): void {
    const [now, ms] = [Date.now(), FLOURISH_MS / this.speed];
    const live = this.flourishes.peek().filter(({ until }) => until > now);
    this.flourishes.value = [...live, { ...clearing, key: this.flourishCount++, until: now + ms }];
    clearTimeout(this.sweeper);
    this.sweeper = setTimeout(() => {
      this.flourishes.value = [];
    }, ms);
  }
}

function dropsBetween(before: Board, after: Board): Map<number, number> {
  const known = new Set(before.tiles.map(({ id }) => id));
  const added = after.tiles.filter(({ id }) => !known.has(id));
  const inColumn = (column: number) => added.filter((tile) => tile.column === column).length;
  return new Map(added.map(({ id, column }) => [id, inColumn(column)]));
}
