/**
 * The server keeps a copy of the token in an HttpOnly cookie, which outlives script storage. The
 * stored token comes first: the cookie is asked for only when that is missing or dead.
 */

import { readStorage, writeStorage } from "../browser/storage";
import type { SessionToken } from "../protocol";

export const TOKEN = "token";
const TRIES = 6;
const RETRY_MS = 400;
const TIMEOUT_MS = 10_000;
const TOKEN_END = 12;
const LONGEST_COOKIE_S = 400 * 86_400;

/** What this page has last seen in the cookie. */
let kept: string | null = null;
let lastRequest: Promise<unknown> = Promise.resolve();

/** Saves the token in the cookie, and so renews that once for each visit. */
export function keepToken(): void {
  void inTurn(async () => {
    const token = readStorage(TOKEN);
    if (token && token !== kept) await exchange(token);
  });
}

/** Replaces the stored token with the cookie's, if that works. "later" while the store is out. */
export function restoreToken(): Promise<"restored" | "none" | "later"> {
  const before = readStorage(TOKEN);
  return inTurn(async () => {
    const answer = await exchange("");
    if (answer === "later") return answer;
    // Another tab or socket may have stored one meanwhile.
    if (!answer || answer === before || readStorage(TOKEN) !== before) return "none";
    writeStorage(TOKEN, answer);
    return "restored";
  });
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
  writeStorage(TOKEN, next);
}

/** One request at a time, or a late reply could set the cookie back. */
function inTurn<T>(step: () => Promise<T>): Promise<T> {
  const done = lastRequest.then(step);
  lastRequest = done;
  return done;
}

/** It tries a few times, since a node of release 1 may be among those that answer. */
async function exchange(token: string): Promise<string | null | "later"> {
  for (let tries = 1; tries <= TRIES; tries++) {
    const request = new AbortController();
    const timeout = setTimeout(() => request.abort(), TIMEOUT_MS);
    try {
      const reply = await fetch("/api/session", {
        method: "POST",
        headers: { Authorization: `Bearer ${token}` },
        // With the site's own policy, some browsers would not state the origin.
        referrerPolicy: "strict-origin",
        keepalive: true,
        signal: request.signal,
      });
      if (reply.status === 503 || reply.status === 429) return "later";
      kept = ((await reply.json()) as SessionToken).token;
      return kept;
    } catch {
      await new Promise((retry) => setTimeout(retry, RETRY_MS));
    } finally {
      clearTimeout(timeout);
    }
  }
  return null;
}
