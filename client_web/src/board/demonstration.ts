import { signal } from "@preact/signals";
import { definitionOf } from "../games";
import type { Tutorial } from "../games/definition";
import { type Board, boardFrom, tileOn, tileWith } from "../model/board";
import type { Cell, TilePair } from "../protocol";
import { BoardAnimator } from "./animator";
import { BoardController } from "./controller";

const LOOP_MS = 10_000;
/** The phases of one move: point at a tile, press it, do the same with the other, then wait. */
const ACTIONS = ["reach", "press", "reach", "press", "watch"] as const;

/**
 * Plays a tutorial through the real controller and animator, and answers moves as a server would.
 */
export class Demonstration {
  readonly animator;
  readonly controller;
  readonly finger;
  readonly part = signal(0);
  private readonly start: Board;
  private tick = 0;
  private sent: TilePair | null = null;

  constructor(private readonly tutorial: Tutorial) {
    const ids = [...tutorial.rows.join("")].map((_, id) => id);
    this.start = boardFrom({ rows: [...tutorial.rows], ids });
    this.animator = new BoardAnimator(this.start);
    this.animator.speed = 0.6;
    this.controller = new BoardController(this.animator, tutorial.rules, (tiles) => {
      this.sent = tiles;
    });
    this.finger = signal<Cell>(tutorial.parts[0]?.picks[0] ?? [0, 0]);
  }

  /** Starts playing. Returns a function that pauses. */
  run(): () => void {
    const ticks = this.tutorial.parts.length * ACTIONS.length + 2;
    const timer = setInterval(() => {
      if (!document.hidden) this.advance(this.tick++ % ticks);
    }, LOOP_MS / ticks);
    return () => clearInterval(timer);
  }

  private advance(tick: number): void {
    const [index, within] = [Math.floor(tick / ACTIONS.length), tick % ACTIONS.length];
    const cell = this.tutorial.parts[index]?.picks[within < 2 ? 0 : 1];
    if (!cell) return;
    if (tick === 0) this.controller.reset(this.start, []);
    if (within === 0) this.controller.selected.value = this.controller.mistake.value = null;
    this.part.value = index;
    this.finger.value = cell;
    if (ACTIONS[within] === "press") this.press(cell);
  }

  private press(cell: Cell): void {
    const board = this.animator.latest;
    const tile = tileOn(board, cell);
    if (!tile || !this.controller.pick(tile)) return;
    const { rules, completeSteps } = this.tutorial;
    const [a, b] = this.sent?.map((id) => tileWith(board, id)) ?? [];
    const prediction = a && b && definitionOf(rules.game).predictor(rules)(board, a, b);
    if (typeof prediction !== "object") return;
    this.controller.onAnswer(completeSteps?.(board, prediction.steps) ?? prediction.steps);
  }
}
