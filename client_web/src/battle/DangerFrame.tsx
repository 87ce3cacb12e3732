import { text } from "../i18n/race";
import { dangerOf } from "../model/battle";
import type { IceLimits, Meter } from "../protocol";
import { useArrived } from "./timing";
import "./danger.css";

interface Props {
  meter: Meter;
  limits: IceLimits;
  /** The board's, in pixels. */
  width: number;
}

/** Fills a board's positioned box. It glows around a board in danger, and stamps its knockout. */
export function DangerFrame({ meter, limits, width }: Props) {
  const danger = dangerOf(useArrived(meter), limits);
  if (danger === "safe") return null;
  return (
    <div key={danger} class={`danger-frame ${danger}`} style={{ fontSize: `${width / 20}px` }}>
      {danger === "out" && (
        <b class="knockout-stamp" role="img" aria-label={text.out}>
          K.O.
        </b>
      )}
    </div>
  );
}
