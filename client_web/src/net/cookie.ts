/**
 * The server keeps a copy of the token in an HttpOnly cookie, which outlives script storage. The
 * stored token comes first, unless it is a stand-in's: a guest who was made before the cookie had
 * answered. A stand-in never replaces the cookie's guest, and gives way to them.
 */

import { signal } from "@preact/signals";
import { readStorage, writeStorage } from "../browser/storage";
import type { SessionToken } from "../protocol";
import { abortAfter } from "./timeout";

export const TOKEN = "token";
const STAND_IN = "stand-in";
const LONGEST_WAIT_MS = 2000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 30_000;
const TIMEOUT_MS = 10_000;
const TOKEN_END = 12;
const LONGEST_COOKIE_S = 400 * 86_400;

/** True from when the cookie's guest has replaced a stand-in until the socket has followed. */
export const wasRestored = signal(false);

/** What this page has last seen in the cookie, if it has. */
let kept: string | null | undefined;
let syncing: Promise<void> | null = null;
let retryNow = () => {};

/** Gives a browser that has no token a moment to get the cookie's. */
export async function waitForCookie(): Promise<void> {
  if (readStorage(TOKEN)) return;
  await Promise.race([sync(), new Promise((done) => setTimeout(done, LONGEST_WAIT_MS))]);
}

/** After each `welcome`, with its token if it has one. This renews the cookie once a visit. */
export function keepToken(token: string | null, isNewGuest: boolean): void {
  if (token) {
    writeStorage(STAND_IN, isNewGuest && kept !== null ? token : null);
    writeStorage(TOKEN, token);
  }
  void sync();
}

/**
 * Leaves the guest, for the one of `next` or a new one. Only the server can delete its cookie, and
 * it may be out of reach. So a second cookie tells it to, with whichever request next gets there.
 */
export function replaceToken(next: string | null): void {
  const end = readStorage(TOKEN)?.slice(-TOKEN_END) ?? "-";
  // biome-ignore lint/suspicious/noDocumentCookie: `cookieStore` needs HTTPS, and is not at once.
  document.cookie = `tilerace-left${location.port}=${end}; path=/; max-age=${LONGEST_COOKIE_S}; samesite=strict`;
  kept = null;
  writeStorage(STAND_IN, null);
  writeStorage(TOKEN, next);
}

/** One request at a time, or a late reply could set the cookie back. */
function sync(): Promise<void> {
  retryNow();
  syncing ??= syncUntilAnswered().finally(() => {
    syncing = null;
  });
  return syncing;
}

async function syncUntilAnswered(): Promise<void> {
  for (let retryMs = FIRST_RETRY_MS; ; ) {
    const token = readStorage(TOKEN);
    const own = token === readStorage(STAND_IN) ? null : token;
    if (own && own === kept) return;
    const answer = await exchange(own ?? "");
    if (answer === undefined) {
      await new Promise<void>((retry) => {
        retryNow = retry;
        setTimeout(retry, retryMs);
      });
      retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
      continue;
    }
    // The player, another tab or a socket may have changed the guest meanwhile.
    if (readStorage(TOKEN) !== token) continue;
    kept = answer;
    if (own) return;
    if (answer) writeStorage(TOKEN, answer);
    writeStorage(STAND_IN, null);
    if (!token) return;
    if (answer) wasRestored.value = true;
  }
}

/** The cookie's token. Undefined if the network or the store fails, or release 1 answers. */
async function exchange(token: string): Promise<string | null | undefined> {
  try {
    const reply = await fetch("/api/session", {
      method: "POST",
      headers: { Authorization: `Bearer ${token}` },
      // With the site's own policy, some browsers would not state the origin.
      referrerPolicy: "strict-origin",
      keepalive: true,
      signal: abortAfter(TIMEOUT_MS),
    });
    return reply.ok ? ((await reply.json()) as SessionToken).token : undefined;
  } catch {
    return undefined;
  }
}
