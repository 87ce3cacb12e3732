import { computed, signal } from "@preact/signals";
import { isEmbed } from "../browser/embed";
import type { Message, Request, Welcome } from "../protocol";
import { keepToken } from "./cookie";
import { FailoverProbe } from "./failoverProbe";
import { closeSocket, encodeRequest, listenTo, openSocket, randomVia } from "./socket";

const PING_MS = 2000;
const SILENCE_MS = 5000;
const WAKE_TIMEOUT_MS = 1000;
const FIRST_RETRY_MS = 50;
const LONGEST_RETRY_MS = 700;
const REFUSED_RETRY_MS = 10_000;

type SocketState = "connecting" | "open" | "reconnecting";

/** A socket that sends `hello`, and reconnects by itself when it closes or goes silent. */
export class ReconnectingSocket {
  readonly state = signal<SocketState>("connecting");
  readonly open = computed(() => this.state.value === "open");
  /** The latest round trip, or null while there is none. */
  readonly pingMs = signal<number | null>(null);
  /** From the welcome on a socket that `move` opened, until the old one is closed. */
  isMoving = false;
  private socket: WebSocket | null = null;
  /** During a move: the new socket until its welcome, and then the old one. */
  private spare: WebSocket | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private pingTimer: ReturnType<typeof setTimeout> | undefined;
  private moveTimer: ReturnType<typeof setTimeout> | undefined;
  private retryMs = FIRST_RETRY_MS;
  /** By these two, a room tells this socket's latest connection from those that it has given up. */
  private readonly number = Math.floor(Math.random() * 2 ** 31);
  private opened = 0;
  private healthCheck: AbortController | undefined;
  private readonly failoverProbe = new FailoverProbe((via) => this.connect(via));

  constructor(private readonly receive: (message: Message, isHandshake: boolean) => void) {}

  start(): void {
    document.addEventListener("visibilitychange", () => document.hidden || this.checkAfterSleep());
    addEventListener("online", () => this.checkAfterSleep());
    this.connect();
  }

  /**
   * Opens a new connection, as the guest of the saved token. It takes a new key, since the last may
   * lead to a node that has failed.
   */
  connect(via = randomVia()): void {
    this.disconnect();
    this.socket = openSocket(
      via,
      (message) => this.onMessage(message),
      () => this.reconnectLater(!this.open.peek()),
      [this.number, this.opened++],
    );
    this.after(SILENCE_MS, () => this.reconnectLater());
  }

  /**
   * Changes to the node that the key leads to, if that `isWanted` once it answers. The listeners
   * get a handshake as after a reconnect, but the socket counts as open throughout.
   */
  move(via: string, isWanted: (welcome: Welcome) => boolean): void {
    this.closeSpare();
    this.spare = openSocket(
      via,
      (message) =>
        message.type === "welcome" && isWanted(message) ? this.swap(message) : this.closeSpare(),
      () => this.closeSpare(),
      [this.number, this.opened++],
    );
    this.moveTimer = setTimeout(() => this.closeSpare(), SILENCE_MS);
  }

  stop(): void {
    this.disconnect();
    clearTimeout(this.timer);
  }

  /** Drops the request if the socket is not open. The caller resends it if it still matters. */
  send(request: Request): void {
    // A socket starts to close some time before it says so.
    if (this.open.peek() && this.socket?.readyState === WebSocket.OPEN)
      this.socket.send(encodeRequest(request));
  }

  /** The old socket holds the seat, and gets the updates, until the new one has joined. */
  private swap(welcome: Welcome): void {
    const [old, next] = [this.socket, this.spare];
    if (!old || !next) return;
    clearTimeout(this.moveTimer);
    [this.socket, this.spare, this.isMoving] = [next, old, true];
    listenTo(
      next,
      (message) => this.onMessage(message),
      () => this.reconnectLater(),
    );
    listenTo(
      old,
      (message) => "seq" in message && message.type !== "snapshot" && this.receive(message, false),
      () => this.closeSpare(),
    );
    this.receive(welcome, true);
    // Its pong follows the answers to what the listeners have just sent.
    this.ping();
  }

  private closeSpare(): void {
    clearTimeout(this.moveTimer);
    if (this.spare) closeSocket(this.spare);
    this.spare = null;
    this.isMoving = false;
  }

  /** A phone that slept may hold a socket that looks open and is dead. */
  private checkAfterSleep(): void {
    if (!this.open.peek()) {
      this.connect();
      return;
    }
    this.ping();
    // Caps the round trip, because a ping sent before the phone slept includes the sleep.
    const allowance = Math.min(2 * (this.pingMs.peek() ?? 0), WAKE_TIMEOUT_MS);
    this.after(WAKE_TIMEOUT_MS + allowance, () => this.connect());
  }

  private ping(): void {
    this.send({ type: "ping", nonce: Math.round(performance.now()) });
  }

  private onMessage(message: Message): void {
    const isHandshake = !this.open.peek();
    if (message.type === "welcome" && !isEmbed) keepToken(message.token, isHandshake);
    if (message.type === "welcome" && isHandshake) this.onOpen();
    if (this.open.peek()) this.after(SILENCE_MS, () => this.reconnectLater());
    else {
      if (message.type === "error" && message.code !== "unavailable")
        this.retryMs = REFUSED_RETRY_MS;
      this.reconnectLater();
    }
    if (!isHandshake) this.failoverProbe.observe(message);
    if (message.type === "probe") this.send({ type: "echo", nonce: message.nonce });
    else if (message.type !== "pong") this.receive(message, isHandshake);
    else this.onPong(message.nonce);
  }

  /** Each pong schedules the next ping. A hidden tab would run an interval only once a minute. */
  private onPong(sentAt: number): void {
    if (this.isMoving) this.closeSpare();
    this.pingMs.value = Math.max(0, Math.round(performance.now()) - sentAt);
    clearTimeout(this.pingTimer);
    this.pingTimer = setTimeout(() => this.ping(), PING_MS);
  }

  private onOpen(): void {
    this.retryMs = FIRST_RETRY_MS;
    this.state.value = "open";
    this.ping();
  }

  private disconnect(): void {
    this.healthCheck?.abort();
    if (!this.socket) return;
    closeSocket(this.socket);
    this.socket = null;
    this.closeSpare();
    this.failoverProbe.cancel();
    clearTimeout(this.pingTimer);
    this.pingMs.value = null;
    this.state.value = "reconnecting";
  }

  /**
   * Firefox delays each new websocket more after every one that fails, by up to a minute. So after
   * a failure, plain requests find out when the server is back.
   */
  private async connectIfServed(): Promise<void> {
    this.healthCheck = new AbortController();
    const { signal } = this.healthCheck;
    this.after(SILENCE_MS, () => this.reconnectLater(true));
    const reply = await fetch("/healthz", { signal, cache: "no-store" }).catch(() => null);
    if (signal.aborted) return;
    // A proxy may hide the route, which says nothing about the server.
    if (reply && reply.status < 500) this.connect();
    else this.reconnectLater(true);
  }

  private reconnectLater(hasFailed = false): void {
    this.disconnect();
    this.after(this.retryMs * (0.5 + Math.random() / 2), () =>
      hasFailed ? void this.connectIfServed() : this.connect(),
    );
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
  }

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
