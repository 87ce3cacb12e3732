import { useState } from "preact/hooks";
import { useTimeout } from "../../browser/timers";

const STEADY_MS = 4000;

/** The last seat that has stayed for a few seconds, so that a close race does not flicker. */
export function useSteady(seat: number | null): number | null {
  const [steady, setSteady] = useState(seat);
  useTimeout(seat === null ? null : STEADY_MS, () => setSteady(seat), [seat]);
  return steady;
}
