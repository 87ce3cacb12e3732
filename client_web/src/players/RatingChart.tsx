import type { RatedMatch } from "../protocol";
import { text } from "../text/players";
import { gridlines } from "./chart";

const PLOT = { left: 38, right: 312, top: 8, bottom: 112 };

/** One step for each match, whenever it was played. They come newest first. */
export function RatingChart({ matches }: { matches: readonly RatedMatch[] }) {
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
