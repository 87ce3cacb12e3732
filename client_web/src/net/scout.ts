import type { Message } from "../protocol";
import { closeSocket, openSocket } from "./socket";

const RETRY_MS = 1000;
const ANSWER_MS = 5000;

/**
 * A node that has lost its store cannot tell whether the others play on without it. So while it is
 * in trouble, a second socket looks for a node that is not.
 */
export class Scout {
  private socket: WebSocket | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isPaused = false;

  constructor(private readonly welcomed: () => void) {}

  heed(message: Message): void {
    const { type } = message;
    if (type === "paused" || (type === "error" && message.code === "unavailable")) {
      this.isPaused ||= type === "paused";
      if (this.timer === undefined) this.tryLater();
    } else if (type === "snapshot" || !(this.isPaused || type === "pong" || type === "error")) {
      this.recall();
    }
  }

  recall(): void {
    this.hangUp();
    this.isPaused = false;
  }

  private tryLater(): void {
    this.hangUp();
    this.timer = setTimeout(() => this.tryNow(), RETRY_MS * (0.5 + Math.random() / 2));
  }

  private tryNow(): void {
    this.timer = setTimeout(() => this.tryLater(), ANSWER_MS);
    this.socket = openSocket(
      (message) => (message.type === "welcome" ? this.welcomed() : this.tryLater()),
      () => this.tryLater(),
    );
  }

  private hangUp(): void {
    if (this.socket) closeSocket(this.socket);
    clearTimeout(this.timer);
    this.socket = null;
    this.timer = undefined;
  }
}
