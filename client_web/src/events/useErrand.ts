import { useState } from "preact/hooks";
import { tell } from "../browser/notice";
import type { ErrorCode } from "../protocol";
import { errorText } from "../text/errors";
import { text } from "../text/hosting";

type Work = () => Promise<ErrorCode | null>;

export interface Errand {
  isBusy: boolean;
  problem: string | null;
  /** Gives whether it was done. A second press is ignored while the first is under way. */
  run: (work: Work) => Promise<boolean>;
}

export function refusalText(code: ErrorCode): string {
  return code === "not_host" ? text.notHost : errorText(code);
}

/** A refusal is told in a notice, unless the caller shows `problem` itself. */
export function useErrand(shown?: "in place"): Errand {
  const [isBusy, setBusy] = useState(false);
  const [code, setCode] = useState<ErrorCode | null>(null);
  const run = async (work: Work) => {
    if (isBusy) return false;
    setBusy(true);
    setCode(null);
    const refusal = await work();
    setBusy(false);
    setCode(refusal);
    if (refusal && !shown) tell(refusalText(refusal));
    return refusal === null;
  };
  return { isBusy, problem: code && refusalText(code), run };
}
