import { batch, signal } from "@preact/signals";
import { tell } from "../browser/notice";
import type { ErrorCode, Message, Request, Welcome } from "../protocol";
import { errorText } from "../text/errors";
import { Line } from "./line";

/** Returns true to keep a message from older listeners, and an error from being shown. */
export type Listener = (message: Message, isGreeting: boolean) => unknown;

/** Races between a request and the room, which mend themselves. */
export const HARMLESS: readonly ErrorCode[] = ["out_of_place", "out_of_order"];

/** Who this player is, and the one socket that every screen shares. */
export class Session {
  readonly welcome = signal<Welcome | null>(null);
  readonly line = new Line((message, isGreeting) => batch(() => this.receive(message, isGreeting)));
  refusedAt = 0;
  private listeners: readonly Listener[] = [];

  send(request: Request): void {
    this.line.send(request);
  }

  /** The newest listener hears first. Returns the way to stop. */
  listen(listener: Listener): () => void {
    this.listeners = [listener, ...this.listeners];
    return () => {
      this.listeners = this.listeners.filter((other) => other !== listener);
    };
  }

  private receive(message: Message, isGreeting: boolean): void {
    if (message.type === "welcome") this.welcome.value = message;
    if (message.type === "error") this.refusedAt = performance.now();
    if (this.listeners.some((listener) => listener(message, isGreeting) === true)) return;
    if (message.type !== "error" || HARMLESS.includes(message.code)) return;
    if (!(isGreeting && message.code === "unavailable")) {
      tell(errorText(message.code));
    }
  }
}

export const session = new Session();
