import { useLayoutEffect, useState } from "preact/hooks";
import type { Size } from "../board/fit";
import { useSize } from "../browser/hooks";
import { seatName } from "../i18n/names";
import { text } from "../i18n/watch";
import type { Seat } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import { leadPeriods, marginOf, type Sample, withSample } from "./lead";
import "./chart.css";

interface LeadChartProps {
  seats: readonly Seat[];
  samples: readonly Sample[];
  /** The lines end at this time, on an axis of `spanMs`. */
  untilMs: number;
  spanMs: number;
}

const PAD = 5;
const BAND = 5;
const UNSEEN_LABEL_WIDTH = 150;

/** For two players, one line shows the margin. More get a line each, over a band of the leaders. */
export function LeadChart(props: LeadChartProps) {
  const [ref, size] = useSize();
  return (
    <div class="lead-chart" ref={ref}>
      {size && size.width > 0 && props.samples.length > 0 && <Drawing {...props} size={size} />}
    </div>
  );
}

function Drawing({ seats, samples, untilMs, spanMs, size }: LeadChartProps & { size: Size }) {
  const { width, height } = size;
  const isDuel = seats.length === 2;
  const hasManySeats = seats.length > 2;
  const xOf = (ms: number) => Math.round((width * Math.min(ms, spanMs)) / spanMs);
  const drawn = samples.filter(({ ms }, at) => xOf(ms) !== xOf(samples[at + 1]?.ms ?? -spanMs));
  const peaks = seats.map((_, seat) => Math.max(0, ...samples.map((it) => marginOf(it, seat))));
  const top = Math.max(2, ...peaks);
  const lowest = Math.min(0, ...drawn.flatMap((it) => seats.map((_, seat) => marginOf(it, seat))));
  const bottom = isDuel ? -top : lowest;
  const plot = height - 2 * PAD - (hasManySeats ? BAND : 0);
  const yOf = (margin: number) => Math.round(PAD + (plot * (top - margin)) / (top - bottom));
  const [start, end] = [xOf(samples[0]?.ms ?? 0), xOf(untilMs)];

  const pathOf = (seat: number) => {
    const heights = drawn.map((sample) => {
      const margin = marginOf(sample, seat);
      return yOf(isDuel ? (seat === 0 ? 1 : -1) * Math.max(0, margin) : margin);
    });
    const steps = drawn.map(({ ms }, at) => `H${xOf(ms)}V${heights[at]}`).join("");
    return hasManySeats
      ? `M${start} ${heights[0]}${steps}H${end}`
      : `M${start} ${yOf(0)}${steps}H${end}V${yOf(0)}`;
  };
  const side = end < 0.75 * width ? "side unfinished" : "side";
  const periods = leadPeriods(samples);
  const changes = periods.slice(1);
  return (
    <>
      <svg
        width={width}
        height={height}
        role="img"
        aria-label={seats.length > 1 ? text.leadChart(changes.length) : text.scoreChart}
      >
        <rect class="unseen-part" width={start} height={height} />
        <path class="level" d={`M${start} ${yOf(0)}H${width}`} />
        {seats.map((_, seat) => (
          <path
            key={seat}
            class={`seat-${seat} ${hasManySeats ? "line" : "area"}`}
            d={pathOf(seat)}
          />
        ))}
        {hasManySeats &&
          periods.map(({ seat, from }, at) => (
            <path
              key={at}
              class={`seat-${seat} band`}
              d={`M${xOf(from.ms)} ${height - BAND / 2}H${xOf(periods[at + 1]?.from.ms ?? untilMs)}`}
            />
          ))}
        {changes.map(({ seat, from }, at) => (
          <circle
            key={at}
            class={`seat-${seat}`}
            cx={xOf(from.ms)}
            cy={yOf(isDuel ? 0 : marginOf(from, seat))}
            r="3.5"
          />
        ))}
      </svg>
      {isDuel ? (
        seats.map((taken, seat) => (
          <span key={seat} class={`${side} seat-${seat}`} aria-hidden="true">
            {text.ahead(seatName(taken))}
          </span>
        ))
      ) : (
        <span class={side} aria-hidden="true">
          {hasManySeats ? text.againstField : text.scoreChart}
        </span>
      )}
      {start > UNSEEN_LABEL_WIDTH && (
        <span class="unseen-label" style={{ width: `${start}px` }}>
          {text.beforeYouCame}
        </span>
      )}
    </>
  );
}

const SPAN_STEP_MS = 15_000;

/** The chart of the lead since this viewer joined. Use the game's number as its key. */
export function LiveChart({ store, seats }: { store: RoomStore; seats: readonly Seat[] }) {
  const [samples, setSamples] = useState<readonly Sample[]>([]);
  useLayoutEffect(
    () =>
      store.replica.subscribe(({ game }) => {
        if (!game) return;
        const scores = game.racers.map(({ score }) => score);
        const resigned = game.racers.flatMap((racer, seat) => (racer.resigned ? seat : []));
        const sample = { ms: game.ms, scores, resigned };
        setSamples((before) => withSample(before, sample));
      }),
    [store],
  );
  const { room, game } = store.replica.value;
  const ms = Math.max(game?.ms ?? 0, samples[samples.length - 1]?.ms ?? 0);
  // Most games end long before their limit, so the axis grows with the game.
  const grown = SPAN_STEP_MS * (1 + Math.ceil((ms + 1) / SPAN_STEP_MS));
  const spanMs = Math.min(grown, 1000 * room.settings.rules.seconds);
  return <LeadChart seats={seats} samples={samples} untilMs={ms} spanMs={spanMs} />;
}
