import { useEffect, useState } from "preact/hooks";

const EVERY_MS = 2000;
const PATIENCE_MS = 10_000;

export interface Polled<T> {
  /** The last answer, which outlasts a failure but not a 404. */
  data: T | null;
  trouble: "missing" | "failed" | null;
}

/** One of the server's GET routes, asked again and again while the component is shown. */
export function usePolled<T>(path: string): Polled<T> {
  const [polled, setPolled] = useState<Polled<T>>({ data: null, trouble: null });
  useEffect(() => {
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const ask = async () => {
      const asking = new AbortController();
      timer = setTimeout(() => asking.abort(), PATIENCE_MS);
      const response = await fetch(path, { signal: asking.signal }).catch(() => null);
      const data: T | null = response?.ok ? await response.json().catch(() => null) : null;
      clearTimeout(timer);
      if (!isWanted) return;
      if (response?.status === 404) return setPolled({ data: null, trouble: "missing" });
      setPolled((last) => ({ data: data ?? last.data, trouble: data ? null : "failed" }));
      timer = setTimeout(ask, EVERY_MS);
    };
    void ask();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [path]);
  return polled;
}
