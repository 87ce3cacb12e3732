import { useEffect, useState } from "preact/hooks";
import { session } from "./session";

export interface Fetched<T> {
  /** Null until it has come. */
  data: T | null;
  trouble: "missing" | "failed" | null;
  retry: () => void;
}

type Answer<T> = Omit<Fetched<T>, "retry">;

async function ask<T>(path: string, signal: AbortSignal): Promise<Answer<T>> {
  try {
    const response = await fetch(path, { signal });
    if (response.ok) return { data: await response.json(), trouble: null };
    return { data: null, trouble: response.status === 404 ? "missing" : "failed" };
  } catch {
    return { data: null, trouble: "failed" };
  }
}

/** One of the server's GET routes. A fetch that failed is made again when the socket comes back. */
export function useJson<T>(path: string | null): Fetched<T> {
  const [answer, setAnswer] = useState<(Answer<T> & { path: string }) | null>(null);
  const [tries, setTries] = useState(0);
  const { data = null, trouble = null } = answer?.path === path ? answer : {};
  const retry = () => setTries(tries + 1);
  const isOpen = session.line.open.value;
  useEffect(() => {
    if (path === null) return;
    const fetching = new AbortController();
    void ask<T>(path, fetching.signal).then(
      (got) => fetching.signal.aborted || setAnswer({ ...got, path }),
    );
    return () => fetching.abort();
  }, [path, tries]);
  useEffect(() => {
    if (isOpen && trouble === "failed") retry();
  }, [isOpen]);
  return { data, trouble, retry };
}
