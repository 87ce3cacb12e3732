import type { ComponentChildren } from "preact";
import { useSize } from "../browser/hooks";
import "./stage.css";

/** A wide stage is laid out in this many ems, so it reads the same at any resolution. */
const WIDE = { across: 64, down: 36 };
const SMALLEST_EM = 13;

/** What an audience looks at. It fills its box, which needs a height. */
export function Stage({ phase, children }: { phase: string; children: ComponentChildren }) {
  const [ref, box] = useSize();
  const { width = 0, height = 0 } = box ?? {};
  const em = Math.min(width / WIDE.across, height / WIDE.down);
  const isWide = width > height && width >= SMALLEST_EM * 48;
  return (
    <div
      ref={ref}
      class={isWide ? "stage wide" : "stage upright"}
      style={isWide ? { fontSize: `${Math.max(SMALLEST_EM, em)}px` } : undefined}
      data-phase={phase}
    >
      {box && children}
    </div>
  );
}
