import { useLayoutEffect, useState } from "preact/hooks";
import type { Size } from "../board/fit";
import { useSize } from "../browser/hooks";
import { TEAMS, teamClass } from "../components/team";
import { seatName } from "../i18n/names";
import { teamName } from "../i18n/race";
import { text } from "../i18n/watch";
import type { Seat } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import {
  knockoutsIn,
  leadPeriods,
  marginOf,
  type Sample,
  sampleOf,
  teamsOf,
  withSample,
} from "./lead";
import "./chart.css";

interface LeadChartProps {
  seats: readonly Seat[];
  samples: readonly Sample[];
  /** The lines end at this time, on an axis of `spanMs`. */
  untilMs: number;
  spanMs: number;
  /** Times to mark, which are numbered in this order. */
  marks?: readonly number[];
}

const PAD = 5;
const BAND = 5;
const UNSEEN_LABEL_WIDTH = 150;

/** For two sides, one line shows the margin. More get a line each, over a band of the leaders. */
export function LeadChart(props: LeadChartProps) {
  const [ref, size] = useSize();
  return (
    <div class="lead-chart" ref={ref}>
      {size && size.width > 0 && props.samples.length > 0 && <Drawing {...props} size={size} />}
      {props.marks?.map((ms, at) => (
        <i key={at} class="moment" style={{ "--at": ms / props.spanMs }} aria-hidden="true">
          <b>{at + 1}</b>
        </i>
      ))}
    </div>
  );
}

/** The teams, or else the seats, each with the class of its colour. */
function sidesOf(seats: readonly Seat[]): { name: string; colour: string }[] {
  return teamsOf(seats).length > 0
    ? TEAMS.map((team) => ({ name: teamName(team), colour: teamClass(team) }))
    : seats.map((taken, seat) => ({ name: seatName(taken), colour: `seat-${seat}` }));
}

function Drawing({ seats, samples, untilMs, spanMs, size }: LeadChartProps & { size: Size }) {
  const { width, height } = size;
  const sides = sidesOf(seats);
  const isDuel = sides.length === 2;
  const hasManySides = sides.length > 2;
  const xOf = (ms: number) => Math.round((width * Math.min(ms, spanMs)) / spanMs);
  const drawn = samples.filter(({ ms }, at) => xOf(ms) !== xOf(samples[at + 1]?.ms ?? -spanMs));
  const peaks = sides.map((_, side) => Math.max(0, ...samples.map((it) => marginOf(it, side))));
  const top = Math.max(2, ...peaks);
  const lowest = Math.min(0, ...drawn.flatMap((it) => sides.map((_, side) => marginOf(it, side))));
  const bottom = isDuel ? -top : lowest;
  const plot = height - 2 * PAD - (hasManySides ? BAND : 0);
  const yOf = (margin: number) => Math.round(PAD + (plot * (top - margin)) / (top - bottom));
  const [start, end] = [xOf(samples[0]?.ms ?? 0), xOf(untilMs)];

  const pathOf = (side: number) => {
    const heights = drawn.map((sample) => {
      const margin = marginOf(sample, side);
      // More than the margin can decide the lead, such as the players that a team has left.
      const lead = sample.leader === side ? Math.max(1, margin) : 0;
      return yOf(isDuel ? (side === 0 ? 1 : -1) * lead : margin);
    });
    const steps = drawn.map(({ ms }, at) => `H${xOf(ms)}V${heights[at]}`).join("");
    return hasManySides
      ? `M${start} ${heights[0]}${steps}H${end}`
      : `M${start} ${yOf(0)}${steps}H${end}V${yOf(0)}`;
  };
  const corner = end < 0.75 * width ? "side unfinished" : "side";
  const periods = leadPeriods(samples);
  const changes = periods.slice(1);
  return (
    <>
      <svg
        width={width}
        height={height}
        role="img"
        aria-label={sides.length > 1 ? text.leadChart(changes.length) : text.scoreChart}
      >
        <rect class="unseen-part" width={start} height={height} />
        <path class="level" d={`M${start} ${yOf(0)}H${width}`} />
        {sides.map((_, side) => (
          <path
            key={side}
            class={`${sides[side]?.colour} ${hasManySides ? "line" : "area"}`}
            d={pathOf(side)}
          />
        ))}
        {hasManySides &&
          periods.map(({ side, from }, at) => (
            <path
              key={at}
              class={`${sides[side]?.colour} band`}
              d={`M${xOf(from.ms)} ${height - BAND / 2}H${xOf(periods[at + 1]?.from.ms ?? untilMs)}`}
            />
          ))}
        {changes.map(({ side, from }, at) => (
          <circle
            key={at}
            class={sides[side]?.colour}
            cx={xOf(from.ms)}
            cy={yOf(isDuel ? 0 : marginOf(from, side))}
            r="3.5"
          />
        ))}
        {knockoutsIn(samples).map(({ side, from }, at) => (
          <path
            key={at}
            class={`${sides[side]?.colour} knockout`}
            d={`M${Math.min(xOf(from.ms), width - PAD - 1)} ${yOf(isDuel ? 0 : marginOf(from, side))}m-4-4l8 8m0-8l-8 8`}
          />
        ))}
      </svg>
      {isDuel ? (
        sides.map(({ name }, side) => (
          <span key={side} class={`${corner} ${sides[side]?.colour}`} aria-hidden="true">
            {text.ahead(name)}
          </span>
        ))
      ) : (
        <span class={corner} aria-hidden="true">
          {hasManySides ? text.againstField : text.scoreChart}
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
      store.replica.subscribe(({ room, game }) => {
        if (!game) return;
        const sample = sampleOf(game.ms, game.racers, teamsOf(room.seats), game);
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
