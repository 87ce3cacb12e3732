import { prefersReducedMotion } from "../browser/dom";
import { useThrottled } from "../browser/hooks";
import type { Meter } from "../protocol";

export const FLIGHT_MS = 420;
/** How long a knockout has the screen to itself, from the move that caused it. */
export const KNOCKOUT_MS = 1700;

/** The meter as it is once the ice in flight has arrived. */
export function useArrived(meter: Meter): Meter {
  return useThrottled(meter, prefersReducedMotion() ? 0 : FLIGHT_MS);
}
