import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { useTimeout } from "../browser/hooks";
import { readStorage } from "../browser/storage";
import { TOKEN } from "./cookie";
import { guestId, session } from "./session";
import { abortAfter } from "./timeout";

const TIMEOUT_MS = 60_000;
const POLL = { everyMs: 2000, timeoutMs: 10_000 };
const FAILURES: Record<number, FetchFailure> = {
  400: "invalid",
  403: "forbidden",
  404: "missing",
  422: "too_large",
};

type FetchFailure = "invalid" | "forbidden" | "missing" | "too_large" | "failed";

export interface Fetched<T, Failure = FetchFailure> {
  /** Null until it has loaded. It is kept if a later fetch fails. */
  data: T | null;
  failure: Failure | null;
  isLoading: boolean;
  retry: () => void;
  /** Like `retry`, but `data` stays meanwhile. */
  refetch: () => void;
}

type Answer<T, Failure = FetchFailure> = Pick<Fetched<T, Failure>, "data" | "failure">;

/** "polled" is for as long as the route exists, and a function is asked about each answer. */
type Polling<T, Failure> = "polled" | ((answer: Answer<T, Failure>) => boolean);

let firstGuest: string | undefined;
/** Null for the page's first guest, whose stored token is sent even before their `welcome`. */
const laterGuest = computed(() => {
  const id = guestId.value;
  firstGuest ??= id;
  return id === firstGuest ? null : id;
});

/** Fetches one of the server's GET routes as the guest, and afresh when the guest changes. */
export function useJson<T>(path: string | null, polling?: Polling<T, FetchFailure>): Fetched<T> {
  return useFetched(fetchJson<T>, path, laterGuest.value, polling);
}

/** An answer is for one path and one `asker`. A failed fetch is retried on reconnecting. */
export function useFetched<T, Failure extends string>(
  get: (path: string, signal: AbortSignal) => Promise<Answer<T, Failure>>,
  path: string | null,
  asker: string | null | undefined,
  polling?: Polling<T, Failure>,
): Fetched<T, Failure> {
  const key = `${asker} ${path}`;
  type Latest = Answer<T, Failure> & { key: string; round: number };
  const [latest, setLatest] = useState<Latest | null>(null);
  const [round, setRound] = useState(0);
  const answer = latest?.key === key ? latest : null;
  const { data = null, failure = null } = answer ?? {};
  const refetch = () => setRound((count) => count + 1);

  useEffect(() => {
    if (path === null) return;
    const request = new AbortController();
    const timeoutMs = polling === "polled" ? POLL.timeoutMs : TIMEOUT_MS;
    let isWanted = true;
    void get(path, abortAfter(timeoutMs, request)).then((got) => {
      const isPassing = got.failure === "failed" || got.failure === "rate_limited";
      if (isWanted) setLatest({ ...got, key, round, data: isPassing ? data : got.data });
    });
    return () => {
      isWanted = false;
      request.abort();
    };
  }, [key, round]);

  const polls = answer && (polling === "polled" ? failure !== "missing" : polling?.(answer));
  useTimeout(polls ? POLL.everyMs : null, refetch, [answer]);
  const isOpen = session.socket.open.value;
  useEffect(() => {
    if (isOpen && failure === "failed") refetch();
  }, [isOpen]);

  const retry = () => {
    setLatest(null);
    refetch();
  };
  return { data, failure, isLoading: path !== null && answer?.round !== round, retry, refetch };
}

export function authorization(): HeadersInit {
  return { Authorization: `Bearer ${readStorage(TOKEN) ?? ""}` };
}

export async function fetchJson<T>(path: string, signal: AbortSignal): Promise<Answer<T>> {
  try {
    // A player may read their own result while it is withheld from everyone else.
    const response = await fetch(path, { signal, headers: authorization() });
    if (response.ok) return { data: await response.json(), failure: null };
    return { data: null, failure: FAILURES[response.status] ?? "failed" };
  } catch {
    return { data: null, failure: "failed" };
  }
}
