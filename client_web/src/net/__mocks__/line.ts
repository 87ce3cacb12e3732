import { signal } from "@preact/signals";
import type { Message, Request } from "../../protocol";

/** A line with no socket, for tests of messages that cross in an order that a server seldom gives. */
export class Line {
  readonly open = signal(true);
  readonly sent: Request[] = [];

  constructor(readonly hear: (message: Message, isGreeting: boolean) => void) {}

  connect(): void {}

  send(request: Request): void {
    if (this.open.peek()) this.sent.push(request);
  }
}
