import { Resender } from "../net/resend";
import type { MoveRequest, TilePair } from "../protocol";

/** Numbers this player's moves, and sends them again until each is answered. */
export class UnansweredMoves {
  private readonly resender;

  constructor(send: (move: MoveRequest) => void) {
    this.resender = new Resender(send, { intervalMs: 1500 });
  }

  get waiting(): readonly MoveRequest[] {
    return this.resender.waiting.peek();
  }

  add(game: number, nextN: number, tiles: TilePair): void {
    this.resender.add({ type: "move", game, n: nextN + this.waiting.length, tiles });
  }

  answered(n: number): void {
    this.resender.remove((move) => move.n <= n);
  }

  /** Takes a snapshot's next move number. The server has answered every move before it. */
  catchUp(game: number, nextN: number): void {
    this.resender.remove((move) => move.game !== game || move.n < nextN);
    // A gap means that the server lost moves that these depend on.
    if (this.waiting[0]?.n === nextN) this.resender.resend();
    else this.clear();
  }

  clear(): void {
    this.resender.clear();
  }
}
