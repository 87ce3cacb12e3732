import { effect, signal } from "@preact/signals";
import { onStorageChange, readStorage } from "../browser/storage";
import { replaceToken, TOKEN, wasRestored } from "../net/cookie";
import { isErrorFor } from "../net/refs";
import { session } from "../net/session";
import type { ErrorCode, Message } from "../protocol";
import { roomSubscription } from "./roomSubscription";

const RETRY_MS = 2000;
const RENAME_REF = "rename";
const LIKELY_ERRORS: readonly ErrorCode[] = ["bad_name", "rate_limited", "unavailable"];

/** Renames this browser's guest, or replaces it with another. */
class Guest {
  /** The requested name, which is resent until the server has answered. */
  readonly newName = signal<string | null>(null);
  private renamesUnanswered = 0;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;

  start(): void {
    session.listen((message, isHandshake) => this.receive(message, isHandshake));
    // Another tab has changed the guest. A tab in a room changes when it next connects.
    onStorageChange(
      TOKEN,
      () => readStorage(TOKEN) && !roomSubscription.store.peek() && session.socket.connect(),
    );
    effect(() => {
      if (!wasRestored.value || roomSubscription.isRacing.value) return;
      wasRestored.value = false;
      session.socket.connect();
    });
  }

  rename(name: string): void {
    this.newName.value = name;
    this.sendName();
  }

  /** Plays on as the guest of this token, or with null as a new guest. */
  change(token: string | null): void {
    if (token && token === readStorage(TOKEN)) return;
    this.newName.value = null;
    this.renamesUnanswered = 0;
    replaceToken(token);
    session.socket.connect();
  }

  private sendName(): void {
    const name = this.newName.peek();
    if (name === null) return;
    this.renamesUnanswered++;
    session.send({ type: "rename", ref: RENAME_REF, name });
  }

  private receive(message: Message, isHandshake: boolean): void {
    if (this.newName.peek() === null) return;
    if (message.type === "error" && !isErrorFor(message, RENAME_REF, LIKELY_ERRORS)) return;
    const code = message.type === "error" ? message.code : null;
    if (isHandshake || code === "unavailable") {
      this.renamesUnanswered = 0;
      clearTimeout(this.retryTimer);
      if (code) this.retryTimer = setTimeout(() => this.sendName(), RETRY_MS);
      else this.sendName();
    } else if (message.type === "welcome" || code) {
      this.renamesUnanswered = Math.max(0, this.renamesUnanswered - 1);
      if (this.renamesUnanswered > 0) return;
      this.newName.value = null;
      // Joining again makes a lobby show the new name.
      if (!code && roomSubscription.store.peek()) roomSubscription.resend();
    }
  }
}

export const guest = new Guest();
