import { signal } from "@preact/signals";
import { lookOf } from "../games";
import type { Lesson } from "../games/look";
import { type Board, boardFrom, tileOn, tileWith } from "../model/board";
import type { Cell, TilePair } from "../protocol";
import { Hand } from "./hand";
import { Stage } from "./stage";

const LOOP_MS = 10_000;
/** Reach for a tile, press it, reach for the other, press it, and watch. */
const CUES = ["reach", "press", "reach", "press", "watch"] as const;

/** Plays a lesson with a real hand on a real stage, and answers its moves as a server would. */
export class Demonstration {
  readonly stage;
  readonly hand;
  readonly finger;
  readonly part = signal(0);
  private readonly start: Board;
  private cue = 0;
  private sent: TilePair | null = null;

  constructor(private readonly lesson: Lesson) {
    const ids = [...lesson.rows.join("")].map((_, id) => id);
    this.start = boardFrom({ rows: [...lesson.rows], ids });
    this.stage = new Stage(this.start);
    this.stage.speed = 0.6;
    this.hand = new Hand(this.stage, lesson.rules, (tiles) => {
      this.sent = tiles;
    });
    this.finger = signal<Cell>(lesson.parts[0]?.picks[0] ?? [0, 0]);
  }

  /** Gives the way to pause. */
  run(): () => void {
    const cues = this.lesson.parts.length * CUES.length + 2;
    const timer = setInterval(() => {
      if (!document.hidden) this.advance(this.cue++ % cues);
    }, LOOP_MS / cues);
    return () => clearInterval(timer);
  }

  private advance(cue: number): void {
    const [index, within] = [Math.floor(cue / CUES.length), cue % CUES.length];
    const cell = this.lesson.parts[index]?.picks[within < 2 ? 0 : 1];
    if (!cell) return;
    if (cue === 0) this.hand.reset(this.start, []);
    if (within === 0) this.hand.selected.value = this.hand.mistake.value = null;
    this.part.value = index;
    this.finger.value = cell;
    if (CUES[within] === "press") this.press(cell);
  }

  private press(cell: Cell): void {
    const board = this.stage.latest;
    const tile = tileOn(board, cell);
    if (!tile || !this.hand.pick(tile)) return;
    const { rules, conclude } = this.lesson;
    const [a, b] = this.sent?.map((id) => tileWith(board, id)) ?? [];
    const verdict = a && b && lookOf(rules.game).predictor(rules)(board, a, b);
    if (typeof verdict !== "object") return;
    this.hand.answered(conclude?.(board, verdict.steps) ?? verdict.steps);
  }
}
