import { useState } from "preact/hooks";
import { text } from "../i18n/account";
import { errors } from "../i18n/errors";
import { abortAfter } from "../net/timeout";
import { authorization } from "../net/useJson";

const TIMEOUT_MS = 60_000;

/** An action's own words for statuses, for the browser's errors, and for any `other` failure. */
type Explanations = () => Record<string, string>;

/** Asks a route as this browser's guest. A refusal throws an error whose `name` is the status. */
export async function ask(method: string, path: string, body?: object): Promise<Response> {
  const reply = await fetch(path, {
    method,
    headers: authorization(),
    body: body && JSON.stringify(body),
    referrerPolicy: "strict-origin",
    signal: abortAfter(TIMEOUT_MS),
  });
  if (!reply.ok) throw Object.assign(new Error(await reply.text()), { name: `${reply.status}` });
  return reply;
}

/** Runs one action at a time, and puts its failure into words. */
export function useAction() {
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<{ name: string; explain?: Explanations } | null>(null);
  const run = async (action: () => Promise<unknown>, explain?: Explanations) => {
    setBusy(true);
    setFailure(null);
    try {
      await action();
    } catch (error) {
      setFailure({ name: (error as Error).name, explain });
    }
    setBusy(false);
  };
  const known: Record<string, string> = {
    429: errors.rate_limited,
    unconfirmed: text.unconfirmed,
    ...failure?.explain?.(),
  };
  return { isBusy, problem: failure && (known[failure.name] ?? known.other ?? text.failed), run };
}
