import type { Message } from "../protocol";
import { closeSocket, openSocket, randomVia } from "./socket";

const RETRY_MS = 1000;
const ANSWER_MS = 5000;

/**
 * Looks for a healthy node with a second socket, while the current node reports trouble. A node
 * that has lost its store cannot tell whether the other nodes still work.
 */
export class FailoverProbe {
  private socket: WebSocket | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isPaused = false;

  constructor(private readonly onWelcome: (via: string) => void) {}

  observe(message: Message): void {
    const { type } = message;
    if (type === "paused" || (type === "error" && message.code === "unavailable")) {
      this.isPaused ||= type === "paused";
      if (this.timer === undefined) this.tryLater();
    } else if (type === "snapshot" || !(this.isPaused || type === "pong" || type === "error")) {
      this.cancel();
    }
  }

  cancel(): void {
    this.disconnect();
    this.isPaused = false;
  }

  private tryLater(): void {
    this.disconnect();
    this.timer = setTimeout(() => this.tryNow(), RETRY_MS * (0.5 + Math.random() / 2));
  }

  private tryNow(): void {
    this.timer = setTimeout(() => this.tryLater(), ANSWER_MS);
    const via = randomVia();
    this.socket = openSocket(
      via,
      (message) => (message.type === "welcome" ? this.onWelcome(via) : this.tryLater()),
      () => this.tryLater(),
    );
  }

  private disconnect(): void {
    if (this.socket) closeSocket(this.socket);
    clearTimeout(this.timer);
    this.socket = null;
    this.timer = undefined;
  }
}
