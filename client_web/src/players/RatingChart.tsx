import { text } from "../i18n/players";
import type { PastMatch } from "../protocol";

const PLOT = { left: 38, right: 312, top: 8, bottom: 112 };

/** Draws one step for each match, whenever it was played. `matches` has the newest first. */
export function RatingChart({ matches }: { matches: readonly PastMatch[] }) {
  const [newest, oldest] = [matches[0], matches[matches.length - 1]];
  if (!newest || !oldest) return null;
  const start = oldest.rating - oldest.change;
  const ratings = [start, ...matches.map(({ rating }) => rating).reverse()];
  const lines = gridlines(ratings);
  const [low, high] = [Math.min(...lines), Math.max(...lines)];
  const x = (index: number) => PLOT.left + ((PLOT.right - PLOT.left) * index) / matches.length;
  const y = (rating: number) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - low)) / (high - low);
  const curve = `M${ratings.map((rating, index) => `${x(index)} ${y(rating)}`).join("L")}`;
  return (
    <svg
      class="chart"
      viewBox="0 0 320 120"
      role="img"
      aria-label={text.chart(start, newest.rating, matches.length)}
    >
      {lines.map((rating) => (
        <g key={rating}>
          <line x1={PLOT.left} x2={PLOT.right} y1={y(rating)} y2={y(rating)} />
          <text x={PLOT.left - 6} y={y(rating) + 3.5}>
            {rating}
          </text>
        </g>
      ))}
      <path class="area" d={`${curve}V${PLOT.bottom}H${PLOT.left}z`} />
      <path class="curve" d={curve} />
      <circle cx={PLOT.right} cy={y(newest.rating)} r="4" />
    </svg>
  );
}

/** Round values that enclose the ratings, from the lowest: three to five of them. */
export function gridlines(ratings: readonly number[]): number[] {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const spans = (step: number) => Math.ceil(high / step) - Math.floor(low / step);
  const step = [10, 20, 50, 100, 200, 500, 1000].find((each) => spans(each) <= 4) ?? 5000;
  const first = Math.floor(low / step) - (spans(step) === 0 ? 1 : 0);
  return Array.from({ length: Math.max(2, spans(step)) + 1 }, (_, index) => (first + index) * step);
}
