import { useState } from "preact/hooks";
import { useTimeout } from "../browser/hooks";
import { Icon } from "../components/Icon";
import { text } from "../i18n/battle";
import { dangerOf, iceIn, waitingIn } from "../model/battle";
import type { IceLimits, Meter } from "../protocol";
import { useArrived } from "./timing";
import "./meter.css";

interface Props {
  meter: Meter;
  limits: IceLimits;
  /** The time on the match clock. It may read a signal. */
  clock: () => number;
  /** Too narrow for numbers. */
  isCompact?: boolean;
}

/**
 * A bar that is full at the knockout: the ice on the board, then what lands with the next move,
 * then what still waits. It fills the width, and is as high as `--meter`.
 */
export function IceMeter({ meter: latest, limits, clock, isCompact }: Props) {
  const meter = useArrived(latest);
  const ms = clock();
  const [ticks, setTicks] = useState(0);
  const nextReadyMs = meter.waiting.find(([, readyMs]) => readyMs > ms)?.[1];
  useTimeout(nextReadyMs ? nextReadyMs - ms : null, () => setTicks(ticks + 1), [ticks]);
  const { knockout } = limits;
  const [iced, waiting, ready] = [meter.iced.length, waitingIn(meter), waitingIn(meter, ms)];
  const upTo = (ice: number) => ({ "--share": Math.min(1, ice / knockout) });
  return (
    // biome-ignore lint/a11y/useSemanticElements: a <meter> cannot show three amounts
    <div
      class={`ice-meter ${dangerOf(meter, limits)} ${isCompact ? "compact" : ""}`}
      role="meter"
      aria-label={text.ice}
      aria-valuemin={0}
      aria-valuemax={knockout}
      aria-valuenow={Math.min(knockout, iceIn(meter))}
      aria-valuetext={text.meter(iced, knockout, waiting, meter.shields)}
      data-iced={iced}
      data-waiting={waiting}
      data-ready={ready}
    >
      <span class="ice-count">
        <Icon name="snowflake" />
        {iced}
      </span>
      <span class="ice-bar" style={{ "--cells": knockout }}>
        <i class="ice-waiting" style={upTo(iced + waiting)} />
        <i class="ice-ready" style={upTo(iced + ready)} />
        <i class="ice-landed" style={upTo(iced)} />
      </span>
      {meter.shields > 0 && (
        <span class="ice-shields">
          <Icon name="shield" />
          {meter.shields > 1 && meter.shields}
        </span>
      )}
      {waiting > 0 && !meter.out ? (
        <b key={waiting} class={ready ? "ice-end coming due" : "ice-end coming"}>
          +{waiting}
        </b>
      ) : (
        <b class="ice-end">KO</b>
      )}
    </div>
  );
}
