import { useEffect, useState } from "preact/hooks";
import { showNotice } from "../browser/notice";
import { errorText } from "../i18n/errors";
import { text } from "../i18n/hosting";
import type { ErrorCode, Message, Refusal, Request } from "../protocol";
import { useTournament } from "./context";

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

/** Sends a query to the tournament. The answer is null until it arrives. */
export function useAnswer<Type extends Message["type"]>(request: Request, type: Type) {
  const { subscription } = useTournament();
  const [tries, setTries] = useState(0);
  const question = JSON.stringify([request, tries]);
  const [latest, setLatest] = useState<{
    question: string;
    answer: Extract<Message, { type: Type }> | Refusal;
  } | null>(null);
  useEffect(() => {
    void subscription.ask(request, type).then((answer) => setLatest({ question, answer }));
  }, [question]);
  return {
    answer: latest?.question === question ? latest.answer : null,
    retry: () => setTries(tries + 1),
  };
}
