import { signal } from "@preact/signals";
import type { Message, Request } from "../../protocol";

/** A fake socket, for tests of messages that arrive in an order that a real server seldom gives. */
export class ReconnectingSocket {
  readonly open = signal(true);
  readonly sent: Request[] = [];

  constructor(readonly receive: (message: Message, isHandshake: boolean) => void) {}

  connect(): void {}

  send(request: Request): void {
    if (this.open.peek()) this.sent.push(request);
  }
}
