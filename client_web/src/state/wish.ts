import { signal } from "@preact/signals";
import type { Request, Room } from "../protocol";

const RESEND_MS = 2000;

type Wish = Extract<Request, { type: "ready" | "rematch" }>;

function isSettled(wish: Wish, room: Room, me: string): boolean {
  const seat = room.seats.find(({ player }) => player.id === me);
  if (!seat || room.closed) return true;
  if (wish.type === "ready") return room.phase !== "lobby" || seat.ready === wish.ready;
  return room.rematch !== null || seat.rematch === wish.want;
}

/** A press of Ready or Rematch, sent again until the room shows it, so that an outage loses none. */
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

  review(room: Room, me: string, isSnapshot: boolean): void {
    const wish = this.request.peek();
    if (wish && isSettled(wish, room, me)) this.drop();
    else if (wish && isSnapshot) this.make(wish);
  }

  drop(): void {
    clearInterval(this.timer);
    this.request.value = null;
  }
}
