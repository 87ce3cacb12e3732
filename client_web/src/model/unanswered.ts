import { signal } from "@preact/signals";
import type { MoveRequest, TilePair } from "../protocol";

const RESEND_MS = 1500;

/** Numbers this player's moves, and sends them again until each is answered. */
export class UnansweredMoves {
  readonly waiting = signal<readonly MoveRequest[]>([]);
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (move: MoveRequest) => void) {}

  add(game: number, nextN: number, tiles: TilePair): void {
    const waiting = this.waiting.peek();
    const move: MoveRequest = { type: "move", game, n: nextN + waiting.length, tiles };
    this.waiting.value = [...waiting, move];
    this.send(move);
    if (waiting.length === 0) this.expectAnswer();
  }

  answered(n: number): void {
    this.waiting.value = this.waiting.peek().filter((move) => move.n > n);
    this.expectAnswer();
  }

  /** A snapshot says which number is next: every move before it has been judged. */
  catchUp(game: number, nextN: number): void {
    const waiting = this.waiting.peek().filter((move) => move.game === game && move.n >= nextN);
    // After a hole, the server has lost moves that these were built on.
    this.waiting.value = waiting[0]?.n === nextN ? waiting : [];
    this.resend();
  }

  clear(): void {
    this.waiting.value = [];
    clearTimeout(this.timer);
  }

  private resend(): void {
    for (const move of this.waiting.peek()) this.send(move);
    this.expectAnswer();
  }

  private expectAnswer(): void {
    clearTimeout(this.timer);
    if (this.waiting.peek().length > 0) this.timer = setTimeout(() => this.resend(), RESEND_MS);
  }
}
