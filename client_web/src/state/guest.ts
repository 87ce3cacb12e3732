import { signal } from "@preact/signals";
import { store, stored, whenStored } from "../browser/preferences";
import { session } from "../net/session";
import { TOKEN } from "../net/socket";
import type { Message } from "../protocol";
import { visit } from "./visit";

const RETRY_MS = 2000;

/** Changes to who this player is. */
class Guest {
  /** Kept, and sent again, until the server has answered. */
  readonly newName = signal<string | null>(null);
  private renamesUnanswered = 0;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;

  start(): void {
    session.listen((message, isGreeting) => this.receive(message, isGreeting));
    // Another tab has become someone else. A tab in a room follows when it next connects.
    whenStored(TOKEN, () => stored(TOKEN) && !visit.table.peek() && session.line.connect());
  }

  rename(name: string): void {
    this.newName.value = name;
    this.sendName();
  }

  startAfresh(): void {
    this.newName.value = null;
    this.renamesUnanswered = 0;
    store(TOKEN, null);
    session.line.connect();
  }

  private sendName(): void {
    const name = this.newName.peek();
    if (name === null) return;
    this.renamesUnanswered++;
    session.send({ type: "rename", name });
  }

  private receive(message: Message, isGreeting: boolean): void {
    if (this.newName.peek() === null) return;
    const code = message.type === "error" ? message.code : null;
    if (isGreeting || code === "unavailable") {
      this.renamesUnanswered = 0;
      clearTimeout(this.retryTimer);
      if (code) this.retryTimer = setTimeout(() => this.sendName(), RETRY_MS);
      else this.sendName();
    } else if (message.type === "welcome" || code === "bad_name" || code === "rate_limited") {
      this.renamesUnanswered = Math.max(0, this.renamesUnanswered - 1);
      if (this.renamesUnanswered > 0) return;
      this.newName.value = null;
      // A lobby learns the name from a fresh join.
      if (!code && visit.table.peek()) visit.again();
    }
  }
}

export const guest = new Guest();
