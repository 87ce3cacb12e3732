import { signal } from "@preact/signals";
import { router } from "../../browser/router";
import type { Session } from "../../net/session";
import type {
  Action,
  ErrorCode,
  EventChanged,
  EventSnapshot,
  EventView,
  Message,
  Refusal,
  Request,
  You,
} from "../../protocol";
import { nextEdition } from "./edition";
import { Errands } from "./errands";

export const NO_ROWS = "none";

const RETRY_MS = 1000;
const SILENCE_MS = 10_000;

export function newRef(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}

/** One event on one socket, followed again after each reconnect, gap or silence. */
export class Following {
  readonly event = signal<EventView | null>(null);
  /** Null in a closed event. */
  readonly you = signal<You | null>(null);
  /** Null until the page that `look` asked for has come. */
  readonly page = signal<EventSnapshot | null>(null);
  readonly isGone = signal(false);
  private wish = { view: NO_ROWS, page: 0 };
  private isAdmitted = false;
  private clockAheadMs = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly errands = new Errands((it) => this.isAdmitted && this.session.send(it));
  private readonly stopListening: () => void;

  constructor(
    readonly id: string,
    readonly session: Session,
  ) {
    this.stopListening = session.listen((...heard) => this.receive(...heard));
    this.follow();
  }

  /** The server's Unix time, since a classroom's clocks are often wrong. */
  now(): number {
    return (Date.now() + this.clockAheadMs) / 1000;
  }

  look(view: string, page = 0): void {
    if (this.isWanted({ view, page })) return;
    this.wish = { view, page };
    this.page.value = null;
    this.follow();
  }

  ask<Type extends Message["type"]>(
    request: Request,
    type: Type,
  ): Promise<Extract<Message, { type: Type }> | Refusal> {
    const answer = this.errands.run(request, (message) => message.type === type);
    return answer as Promise<Extract<Message, { type: Type }> | Refusal>;
  }

  /** A change to one's own entry. Like `manage`, it gives the reason if it was refused. */
  async change(request: Request, isDone: (you: You) => unknown): Promise<ErrorCode | null> {
    const isAnswer = (message: Message) => message.type === "you" && Boolean(isDone(message));
    return codeOf(await this.errands.run(request, isAnswer));
  }

  async manage(action: Action, ref = newRef()): Promise<ErrorCode | null> {
    const isAnswer = (message: Message) => message.type === "managed" && message.ref === ref;
    return codeOf(await this.errands.run({ type: "manage", ref, action }, isAnswer));
  }

  stop(): void {
    clearTimeout(this.timer);
    this.stopListening();
    this.errands.abandon();
    this.session.send({ type: "leave_event" });
  }

  private follow(): void {
    if (this.isGone.peek()) return;
    this.session.send({ type: "follow_event", event: this.id, ...this.wish });
    this.followIn(SILENCE_MS);
  }

  private followIn(ms: number): void {
    clearTimeout(this.timer);
    if (!this.page.peek()?.event.closed) this.timer = setTimeout(() => this.follow(), ms);
  }

  private isWanted({ view, page }: { view: string; page: number }): boolean {
    return view === this.wish.view && page === this.wish.page;
  }

  private receive(message: Message, isGreeting: boolean): boolean {
    if (message.type === "welcome") {
      this.isAdmitted = false;
      this.follow();
    }
    if (isGreeting || ("id" in message && message.id !== this.id)) return false;
    if (message.type === "event" || message.type === "event_changed") this.read(message);
    if (message.type === "you") this.recognise(message);
    const wasAnswer = this.errands.hear(message);
    return message.type === "error" && (this.refused(message.code) || wasAnswer);
  }

  private read(message: EventSnapshot | EventChanged): void {
    const held = this.page.peek();
    if (!this.isWanted(message) || (message.type === "event_changed" && !held)) return;
    const page = message.type === "event" ? message : held && nextEdition(held, message);
    if (!page) {
      this.follow();
      return;
    }
    this.page.value = page;
    this.event.value = page.event;
    if (page.event.closed) this.you.value = null;
    this.followIn(SILENCE_MS);
  }

  private recognise(you: You): void {
    // `now` is rounded down, so the largest recent reading is the truest.
    const aheadMs = 1000 * you.now - Date.now();
    if (aheadMs > this.clockAheadMs || aheadMs < this.clockAheadMs - 2000) {
      this.clockAheadMs = aheadMs;
    }
    this.you.value = you;
    if (this.isAdmitted) return;
    this.isAdmitted = true;
    this.errands.resend();
  }

  private refused(code: ErrorCode): boolean {
    if (code === "no_such_event") {
      clearTimeout(this.timer);
      this.isGone.value = true;
      return true;
    }
    if (code !== "unavailable") return false;
    this.isAdmitted = false;
    this.followIn(RETRY_MS);
    // Elsewhere it may be a room's, which must hear of it too.
    return router.route.peek().page === "event";
  }
}

function codeOf(answer: Message): ErrorCode | null {
  return answer.type === "error" ? answer.code : null;
}
