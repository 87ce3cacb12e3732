import { signal } from "@preact/signals";
import { router } from "../../browser/router";
import { isErrorFor, newRef } from "../../net/refs";
import type { Session } from "../../net/session";
import type {
  Action,
  ErrorCode,
  Message,
  Refusal,
  Request,
  TournamentChanged,
  TournamentSnapshot,
  TournamentView,
  You,
} from "../../protocol";
import { applyPageDiff } from "./pageDiff";
import { type Answer, codeOf, RequestQueue } from "./requestQueue";

export const NO_ROWS = "none";

const RETRY_MS = 1000;
const SILENCE_MS = 10_000;

/**
 * Follows one tournament on one socket, and again after each reconnect, missed change or silence.
 */
export class TournamentSubscription {
  readonly tournament = signal<TournamentView | null>(null);
  /** Null in a closed tournament. */
  readonly you = signal<You | null>(null);
  /** True only in a closed tournament. */
  readonly hasHosted = signal(false);
  /** Null until the page that `showPage` asked for has arrived. */
  readonly page = signal<TournamentSnapshot | null>(null);
  readonly isGone = signal(false);
  private wanted = { view: NO_ROWS, page: 0 };
  private readonly followRef = newRef();
  private isSubscribed = false;
  private clockAheadMs = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly requests = new RequestQueue((it) => this.isSubscribed && this.session.send(it));
  private readonly stopListening: () => void;

  constructor(
    readonly id: string,
    readonly session: Session,
  ) {
    this.stopListening = session.listen((...received) => this.receive(...received));
    this.follow();
  }

  /** The server's Unix time, because a device's own clock is often wrong. */
  now(): number {
    return (Date.now() + this.clockAheadMs) / 1000;
  }

  showPage(view: string, page = 0): void {
    if (this.isWanted({ view, page })) return;
    this.wanted = { view, page };
    this.page.value = null;
    this.follow();
  }

  ask<Type extends Message["type"]>(request: Request, type: Type): Promise<Answer<Type>> {
    return this.requests.ask(request, type);
  }

  /**
   * Changes the player's own entry. Like `manage`, it returns the error code if that is refused.
   */
  async change(request: Request, isDone: (you: You) => unknown): Promise<ErrorCode | null> {
    const isAnswer = (message: Message) => message.type === "you" && Boolean(isDone(message));
    return codeOf(await this.requests.run(request, isAnswer));
  }

  async manage(action: Action, ref = newRef()): Promise<ErrorCode | null> {
    return codeOf(await this.ask({ type: "manage", ref, action }, "managed"));
  }

  stop(): void {
    clearTimeout(this.timer);
    this.stopListening();
    this.requests.cancelAll();
    this.session.send({ type: "leave_event" });
  }

  private follow(): void {
    if (this.isGone.peek()) return;
    this.session.send({
      type: "follow_event",
      ref: this.followRef,
      event: this.id,
      ...this.wanted,
    });
    this.followIn(SILENCE_MS);
  }

  private followIn(ms: number): void {
    clearTimeout(this.timer);
    if (!this.page.peek()?.event.closed) this.timer = setTimeout(() => this.follow(), ms);
  }

  private isWanted({ view, page }: { view: string; page: number }): boolean {
    return view === this.wanted.view && page === this.wanted.page;
  }

  private receive(message: Message, isHandshake: boolean): boolean {
    if (message.type === "welcome") {
      this.isSubscribed = false;
      this.follow();
    }
    if (isHandshake || ("id" in message && message.id !== this.id)) return false;
    if (message.type === "event" || message.type === "event_changed") this.onPage(message);
    if (message.type === "you") this.onYou(message);
    const wasAnswer = this.requests.receive(message);
    return message.type === "error" && (this.onError(message, wasAnswer) || wasAnswer);
  }

  private onPage(message: TournamentSnapshot | TournamentChanged): void {
    const current = this.page.peek();
    if (!this.isWanted(message) || (message.type === "event_changed" && !current)) return;
    const page = message.type === "event" ? message : current && applyPageDiff(current, message);
    if (!page) {
      this.follow();
      return;
    }
    this.page.value = page;
    this.tournament.value = page.event;
    this.hasHosted.value = page.hosted ?? false;
    if (page.event.closed) this.you.value = null;
    this.followIn(SILENCE_MS);
  }

  private onYou(you: You): void {
    // `now` is rounded down, so the largest recent reading is the most accurate.
    const aheadMs = 1000 * you.now - Date.now();
    if (aheadMs > this.clockAheadMs || aheadMs < this.clockAheadMs - 2000) {
      this.clockAheadMs = aheadMs;
    }
    this.you.value = you;
    if (this.isSubscribed) return;
    this.isSubscribed = true;
    this.requests.resend();
  }

  private onError(error: Refusal, wasAnswer: boolean): boolean {
    const { code } = error;
    if (code === "no_such_event") {
      // A late one may be about the tournament that this socket followed before.
      if (!wasAnswer && !isErrorFor(error, this.followRef)) return true;
      clearTimeout(this.timer);
      this.isGone.value = true;
      return true;
    }
    if (code !== "unavailable") return false;
    this.isSubscribed = false;
    this.followIn(RETRY_MS);
    // On other pages the error may be a room's, so other listeners must get it too.
    return router.route.peek().page === "event";
  }
}
