import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { showNotice } from "../browser/notice";
import { saveFile } from "../browser/saveFile";
import { text } from "../i18n/admin";
import { useFetched } from "../net/useJson";

export type Failure = keyof typeof text.failures;
type Answer<T> = { data: T; failure: null } | { data: null; failure: Failure };

const FAILURES: Record<number, Failure> = {
  400: "invalid",
  401: "bad_key",
  404: "missing",
  422: "too_large",
  429: "rate_limited",
};

/** Only in memory: a browser writes even its session storage to the disk. */
export const adminKey = signal<string | null>(null);

/** Whatever is shown is fetched again after each of this tab's changes. */
const refetches = new Set<() => void>();

interface Options {
  method?: string;
  body?: object;
  key?: string;
}

export async function ask(path: string, options: Options = {}): Promise<Answer<Blob>> {
  const { method = "GET", body, key = adminKey.peek() ?? "" } = options;
  // `fetch` would refuse such a header as if the network had failed.
  if (!/^[ -~]+$/.test(key)) return { data: null, failure: "bad_key" };
  try {
    const response = await fetch(`/api/admin/${path}`, {
      method,
      headers: { Authorization: `Bearer ${key}` },
      body: body ? JSON.stringify(body) : null,
    });
    if (response.ok) return { data: await response.blob(), failure: null };
    // The key has been changed. Going on with the old one would lock this address out.
    if (response.status === 401) adminKey.value = null;
    return { data: null, failure: FAILURES[response.status] ?? "failed" };
  } catch {
    return { data: null, failure: "failed" };
  }
}

/** Tells how it went, and gives whether it was done. */
export async function change(method: string, path: string, body?: object): Promise<boolean> {
  const { failure } = await ask(path, { method, ...(body && { body }) });
  showNotice(failure ? text.failures[failure] : text.done);
  for (const refetch of refetches) refetch();
  return !failure;
}

/** A link could not send the key. The file is saved only once all of it has come. */
export async function download(method: string, path: string, name: string): Promise<void> {
  const { data, failure } = await ask(path, { method });
  if (failure) return showNotice(text.failures[failure]);
  saveFile(data, name);
}

async function askForJson<T>(path: string): Promise<Answer<T>> {
  const answer = await ask(path);
  return answer.failure ? answer : { data: JSON.parse(await answer.data.text()), failure: null };
}

export function useAdminJson<T>(path: string | null) {
  const fetched = useFetched(askForJson<T>, path, "admin");
  useEffect(() => {
    refetches.add(fetched.refetch);
    return () => refetches.delete(fetched.refetch);
  }, []);
  return fetched;
}
