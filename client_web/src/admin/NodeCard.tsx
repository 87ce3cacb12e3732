import { text } from "../i18n/admin";
import { language } from "../i18n/language";
import { clockTime } from "../i18n/units";
import type { NodeHistory, NodeSample } from "../protocol";
import { HEIGHT, type Point, pathsOf, WIDTH, xOf } from "./graph";

/** `least` is the lowest top of a graph, so that a quiet node's lines stay low. */
const FIGURES = [
  { name: "cpu", unit: "%", least: 100 },
  { name: "memory_mb", unit: " MB", least: 200 },
  { name: "connections", unit: "", least: 10 },
  { name: "logs", unit: "", least: 10 },
  { name: "facts", unit: "", least: 10 },
  { name: "commit_ms", unit: " ms", least: 10 },
] as const;

export function NodeCard({ now, ...history }: NodeHistory & { now: number }) {
  const { node, place, faults, samples } = history;
  const last = samples[samples.length - 1];
  const isLive = history.state === "live";
  const state = isLive && last?.healthy === false ? "paused" : history.state;
  const graphs = (
    <div class="graphs">
      {FIGURES.map((figure) => (
        <Graph key={figure.name} {...figure} samples={samples} now={now} />
      ))}
    </div>
  );
  return (
    <section class="card node" aria-label={`${text.node} ${node}`}>
      <div class="row-title">
        <h2>{place || text.node}</h2>
        <span class={`tag ${state}`}>{text.states[state]}</span>
        <code class="muted">{node}</code>
      </div>
      {faults > 0 && <p class="warning">{text.faults(faults)}</p>}
      {!last && <p class="muted">{text.noSamples}</p>}
      {last && isLive && graphs}
      {last && !isLive && (
        <details>
          <summary>{text.lastSeen(clockTime(last.at))}</summary>
          {graphs}
        </details>
      )}
    </section>
  );
}

type GraphProps = (typeof FIGURES)[number] & { samples: NodeSample[]; now: number };

function Graph({ name, unit, least, samples, now }: GraphProps) {
  const points = samples.flatMap(({ at, [name]: value }): Point[] =>
    value === null ? [] : [[at, value]],
  );
  const peak = points.length > 0 ? Math.max(...points.map(([, value]) => value)) : null;
  const { line, area } = pathsOf(points, now, Math.max(least, peak ?? 0));
  const outages = samples.flatMap(({ at, healthy }) => (healthy ? [] : [xOf(at, now)]));
  const shown = (value?: number | null) =>
    typeof value === "number" ? value.toLocaleString(language.value) + unit : "–";
  return (
    <figure>
      <figcaption>
        <small class="muted">{text.figures[name]}</small>
        <b>{shown(samples[samples.length - 1]?.[name])}</b>
        <small class="muted">{peak !== null && text.peak(shown(peak))}</small>
      </figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        <path class="graph-area" d={area} />
        <path class="graph-outage" d={outages.map((x) => `M${x},0V${HEIGHT}`).join("")} />
        <path class="graph-line" d={line} />
      </svg>
    </figure>
  );
}
