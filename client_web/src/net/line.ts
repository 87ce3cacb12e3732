import { computed, signal } from "@preact/signals";
import { store } from "../browser/preferences";
import type { Message, Request } from "../protocol";
import { Scout } from "./scout";
import { closeSocket, openSocket, packed, TOKEN } from "./socket";

const PING_MS = 2000;
const SILENCE_MS = 5000;
const WAKING_MS = 1000;
const LONGEST_RETRY_MS = 700;
const TURNED_AWAY_MS = 10_000;

export type LineState = "connecting" | "open" | "reconnecting";

/** A socket that says hello, and comes back by itself when it drops or falls silent. */
export class Line {
  readonly state = signal<LineState>("connecting");
  readonly open = computed(() => this.state.value === "open");
  /** The latest round trip, or null while there is none. */
  readonly pingMs = signal<number | null>(null);
  private socket: WebSocket | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private pinger: ReturnType<typeof setTimeout> | undefined;
  private retryMs = 50;
  private readonly scout = new Scout(() => this.connect());

  constructor(private readonly receive: (message: Message, isGreeting: boolean) => void) {}

  start(): void {
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    addEventListener("online", () => this.wake());
    this.connect();
  }

  /** Connects afresh, as whoever the saved token names. */
  connect(): void {
    this.hangUp();
    this.socket = openSocket(
      (message) => this.hear(message),
      () => this.drop(),
    );
    this.after(SILENCE_MS, () => this.drop());
  }

  stop(): void {
    this.hangUp();
    clearTimeout(this.timer);
  }

  /** What cannot be sent is dropped. The caller sends it again if it still matters. */
  send(request: Request): void {
    if (this.open.peek()) this.socket?.send(packed(request));
  }

  /** A phone that slept may hold a socket that looks open and is dead. */
  private wake(): void {
    if (!this.open.peek()) {
      this.connect();
      return;
    }
    this.ping();
    // A ping that was on its way when the phone fell asleep has measured the sleep.
    const allowance = Math.min(2 * (this.pingMs.peek() ?? 0), WAKING_MS);
    this.after(WAKING_MS + allowance, () => this.connect());
  }

  private ping(): void {
    this.send({ type: "ping", nonce: Math.round(performance.now()) });
  }

  private hear(message: Message): void {
    const isGreeting = !this.open.peek();
    if (message.type === "welcome" && message.token) store(TOKEN, message.token);
    if (message.type === "welcome" && isGreeting) this.opened();
    if (this.open.peek()) this.after(SILENCE_MS, () => this.drop());
    else {
      if (message.type === "error" && message.code !== "unavailable") this.retryMs = TURNED_AWAY_MS;
      this.drop();
    }
    if (!isGreeting) this.scout.heed(message);
    if (message.type === "probe") this.send({ type: "echo", nonce: message.nonce });
    else if (message.type !== "pong") this.receive(message, isGreeting);
    else this.ponged(message.nonce);
  }

  /** Each pong sets the next ping. A hidden tab would run an interval only once a minute. */
  private ponged(sentAt: number): void {
    this.pingMs.value = Math.max(0, Math.round(performance.now()) - sentAt);
    clearTimeout(this.pinger);
    this.pinger = setTimeout(() => this.ping(), PING_MS);
  }

  private opened(): void {
    this.retryMs = 50;
    this.state.value = "open";
    this.ping();
  }

  private hangUp(): void {
    if (!this.socket) return;
    closeSocket(this.socket);
    this.socket = null;
    this.scout.recall();
    clearTimeout(this.pinger);
    this.pingMs.value = null;
    this.state.value = "reconnecting";
  }

  private drop(): void {
    this.hangUp();
    this.after(this.retryMs * (0.5 + Math.random() / 2), () => this.connect());
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
  }

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
