import { signal } from "@preact/signals";
import type { Request } from "../protocol";

interface Options {
  /** How long to wait for an answer before sending again. */
  intervalMs: number;
  /** How many requests may be unanswered on the socket at once. The others wait their turn. */
  mostInFlight?: number;
}

/**
 * Sends requests in order, and again until their owner removes them, because the socket drops what
 * is sent during an outage. Only for requests that are safe to repeat.
 */
export class Resender<Sent extends Request> {
  readonly waiting = signal<readonly Sent[]>([]);
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly send: (request: Sent) => void,
    private readonly options: Options,
  ) {}

  add(request: Sent): void {
    this.update([...this.waiting.peek(), request]);
  }

  remove(isDone: (request: Sent) => boolean): void {
    const waiting = this.waiting.peek();
    if (waiting.some(isDone)) this.update(waiting.filter((request) => !isDone(request)));
  }

  clear(): void {
    this.remove(() => true);
  }

  /** Sends again now, without waiting for the interval, as after a reconnect. */
  resend(): void {
    this.restartTimer();
    for (const request of this.inFlight()) this.send(request);
  }

  private update(waiting: readonly Sent[]): void {
    const sent = this.inFlight();
    this.waiting.value = waiting;
    // Only progress restarts the wait. A stream of new requests must not put off a lost one.
    if (waiting[0] !== sent[0]) this.restartTimer();
    for (const request of this.inFlight()) if (!sent.includes(request)) this.send(request);
  }

  private inFlight(): readonly Sent[] {
    return this.waiting.peek().slice(0, this.options.mostInFlight);
  }

  private restartTimer(): void {
    clearTimeout(this.timer);
    if (this.waiting.peek().length === 0) return;
    this.timer = setTimeout(() => this.resend(), this.options.intervalMs);
  }
}
