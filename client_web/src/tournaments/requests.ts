import { useEffect, useState } from "preact/hooks";
import { showNotice } from "../browser/notice";
import { errorText } from "../i18n/errors";
import { text } from "../i18n/hosting";
import { session } from "../net/session";
import type { ErrorCode, Message, Request } from "../protocol";
import { type Answer, RequestQueue } from "./model/requestQueue";

type Work = () => Promise<ErrorCode | null>;

interface RequestState {
  isBusy: boolean;
  problem: string | null;
  /** Returns whether it succeeded. A second call is ignored while the first is running. */
  run: (work: Work) => Promise<boolean>;
}

export function refusalText(code: ErrorCode): string {
  return code === "not_host" ? text.notHost : errorText(code);
}

/** Tracks a request's busy state. An error becomes a notice, unless the caller shows `problem`. */
export function useRequest(shown?: "in place", inWords = refusalText): RequestState {
  const [isBusy, setBusy] = useState(false);
  const [code, setCode] = useState<ErrorCode | null>(null);
  const run = async (work: Work) => {
    if (isBusy) return false;
    setBusy(true);
    setCode(null);
    const refusal = await work();
    setBusy(false);
    setCode(refusal);
    if (refusal && !shown) showNotice(inWords(refusal));
    return refusal === null;
  };
  return { isBusy, problem: code && inWords(code), run };
}

/** Sends a request that needs no followed tournament, again and again until it is answered. */
export function askServer<Type extends Message["type"]>(
  request: Request,
  type: Type,
): Promise<Answer<Type>> {
  const queue = new RequestQueue((it) => session.send(it));
  const stopListening = session.listen((message, isHandshake) => {
    if (isHandshake && message.type === "welcome") queue.resend();
    // Only the error is kept from other listeners, since one of them opens what was created.
    return !isHandshake && queue.receive(message) && message.type === "error";
  });
  return queue.ask(request, type).finally(stopListening);
}

/**
 * The answer is null until it arrives, and again after `question` changes. A change of `version`
 * also asks again, but keeps the last answer meanwhile.
 */
export function useAnswer<T>(ask: () => Promise<T>, question?: unknown, version?: unknown) {
  const [tries, setTries] = useState(0);
  const asked = JSON.stringify([question, tries]);
  const [latest, setLatest] = useState<{ asked: string; answer: T } | null>(null);
  useEffect(() => {
    void ask().then((answer) => setLatest({ asked, answer }));
  }, [asked, version]);
  return {
    answer: latest?.asked === asked ? latest.answer : null,
    retry: () => setTries(tries + 1),
  };
}
