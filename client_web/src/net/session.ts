import { batch, computed, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { useLatest } from "../browser/hooks";
import { showNotice } from "../browser/notice";
import { storedSignal } from "../browser/storage";
import { errorText } from "../i18n/errors";
import type { ErrorCode, Message, Notice, Request, Welcome } from "../protocol";
import { ReconnectingSocket } from "./reconnectingSocket";
import { withRef } from "./refs";

/** Returns true to hide the message from older listeners, and to show no notice for an error. */
type Listener = (message: Message, isHandshake: boolean) => unknown;

/** Errors from a request that crossed with an update. The update corrects the client. */
export const HARMLESS_ERRORS: readonly ErrorCode[] = ["out_of_place", "out_of_order"];

/** Whether this browser lost its guest to a revoked link, until the player has read that. */
export const wasRevoked = storedSignal("was-revoked", [false, true]);

/** The player's identity, and the socket that every screen shares. */
export class Session {
  readonly welcome = signal<Welcome | null>(null);
  /** The operator's notice to everyone. */
  readonly notice = signal<Notice | null>(null);
  readonly socket = new ReconnectingSocket((message, isHandshake) =>
    batch(() => this.receive(message, isHandshake)),
  );
  refusedAt = 0;
  private listeners: readonly Listener[] = [];

  /**
   * Adds a ref, so that this request's error is not taken for another's. A move stays short: the
   * server decodes those faster, and they are told apart by their numbers.
   */
  send(request: Request): void {
    this.socket.send(request.type === "move" ? request : withRef(request));
  }

  /** The newest listener is called first. Returns a function that removes the listener. */
  listen(listener: Listener): () => void {
    this.listeners = [listener, ...this.listeners];
    return () => {
      this.listeners = this.listeners.filter((other) => other !== listener);
    };
  }

  private receive(message: Message, isHandshake: boolean): void {
    if (message.type === "welcome") this.welcome.value = message;
    if (message.type === "welcome" && message.was_revoked) wasRevoked.value = true;
    if (message.type === "welcome" || message.type === "notice")
      this.notice.value = message.notice ?? null;
    if (message.type === "error") this.refusedAt = performance.now();
    if (this.listeners.some((listener) => listener(message, isHandshake) === true)) return;
    if (message.type !== "error" || HARMLESS_ERRORS.includes(message.code)) return;
    if (!(isHandshake && message.code === "unavailable")) {
      showNotice(errorText(message.code));
    }
  }
}

export const session = new Session();

export const guestId = computed(() => session.welcome.value?.player.id);

/**
 * A further socket, since one follows only one room and one tournament. It connects as the main
 * socket's guest, and again whenever that changes. Also returns a function that closes it.
 */
export function openSecondSession(): [Session, close: () => void] {
  const second = new Session();
  const stopWatching = guestId.subscribe((id) => id && second.socket.connect());
  const close = () => {
    stopWatching();
    second.socket.stop();
  };
  return [second, close];
}

/** Listens to every message while the component is mounted. */
export function useMessages(listener: Listener): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => session.listen((...received) => latest.current(...received)), []);
}
