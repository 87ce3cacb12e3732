import { useEffect, useState } from "preact/hooks";
import { useTimeout } from "../browser/timers";
import { session } from "./session";

const PATIENCE_MS = 60_000;
const POLL = { everyMs: 2000, patienceMs: 10_000 };
const TROUBLES: Record<number, Trouble> = { 404: "missing", 422: "too_large" };

type Trouble = "missing" | "too_large" | "failed";

export interface Fetched<T> {
  /** Null until it has come. It outlasts a later failure. */
  data: T | null;
  trouble: Trouble | null;
  retry: () => void;
}

type Answer<T> = Omit<Fetched<T>, "retry">;

/** One of the server's GET routes. A fetch that failed is made again when the socket comes back. */
export function useJson<T>(path: string | null, polled?: "polled"): Fetched<T> {
  const [latest, setLatest] = useState<(Answer<T> & { path: string }) | null>(null);
  const [round, setRound] = useState(0);
  const answer = latest?.path === path ? latest : null;
  const { data = null, trouble = null } = answer ?? {};
  const askAgain = () => setRound((count) => count + 1);

  useEffect(() => {
    if (path === null) return;
    const asking = new AbortController();
    const patience = setTimeout(() => asking.abort(), polled ? POLL.patienceMs : PATIENCE_MS);
    let isWanted = true;
    void ask<T>(path, asking.signal).then((got) => {
      clearTimeout(patience);
      if (isWanted) setLatest({ ...got, path, data: got.trouble === "failed" ? data : got.data });
    });
    return () => {
      isWanted = false;
      asking.abort();
    };
  }, [path, round]);

  useTimeout(polled && answer && trouble !== "missing" ? POLL.everyMs : null, askAgain, [answer]);
  const isOpen = session.line.open.value;
  useEffect(() => {
    if (isOpen && trouble === "failed") askAgain();
  }, [isOpen]);

  const retry = () => {
    setLatest(null);
    askAgain();
  };
  return { data, trouble, retry };
}

async function ask<T>(path: string, signal: AbortSignal): Promise<Answer<T>> {
  try {
    const response = await fetch(path, { signal });
    if (response.ok) return { data: await response.json(), trouble: null };
    return { data: null, trouble: TROUBLES[response.status] ?? "failed" };
  } catch {
    return { data: null, trouble: "failed" };
  }
}
