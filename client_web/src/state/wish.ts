import { signal } from "@preact/signals";
import type { Mirror } from "../model/mirror";
import type { Request } from "../protocol";

const RESEND_MS = 2000;

type Wish = Extract<Request, { type: "ready" | "resign" | "rematch" }>;

function isSettled(wish: Wish, { room, game }: Mirror, seat: number): boolean {
  const taken = room.seats[seat];
  if (!taken || room.closed) return true;
  switch (wish.type) {
    case "ready":
      return room.phase !== "lobby" || taken.ready === wish.ready;
    case "resign":
      return room.phase !== "playing" || game?.number !== wish.game || !game.racers[seat]?.racing;
    case "rematch":
      return room.rematch !== null || taken.rematch === wish.want;
  }
}

/** Ready, Resign or Rematch, sent again until the room shows it, so that an outage loses none. */
export class StandingWish {
  readonly request = signal<Wish | null>(null);
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly send: (request: Request) => void) {}

  make(wish: Wish): void {
    this.drop();
    this.request.value = wish;
    this.timer = setInterval(() => this.send(wish), RESEND_MS);
    this.send(wish);
  }

  review(mirror: Mirror, seat: number | null): void {
    const wish = this.request.peek();
    if (wish && (seat === null || isSettled(wish, mirror, seat))) this.drop();
  }

  resend(): void {
    const wish = this.request.peek();
    if (wish) this.make(wish);
  }

  drop(): void {
    clearInterval(this.timer);
    this.request.value = null;
  }
}
