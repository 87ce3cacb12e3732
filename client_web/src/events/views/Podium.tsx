import { Icon } from "../../parts/Icon";
import type { StandingRow } from "../../protocol";
import { text } from "../../text/event";
import { useScene } from "../scene";
import "../styles/podium.css";

export function Podium({ leaders }: { leaders: StandingRow[] }) {
  const { event } = useScene();
  const steps = [1, 2, 3]
    .map((rank) => ({ rank, lines: leaders.filter((line) => line.rank === rank) }))
    .filter(({ lines }) => lines.length > 0);
  // Only four leaders are sent. A bracket that was played out has no more on its podium.
  const isWhole =
    event.ending === "played_out" && !["arena", "round-robin"].includes(event.format.kind);
  const last = !isWhole && event.entrants > leaders.length && leaders[leaders.length - 1]?.rank;
  if (steps.length === 0 || leaders.every(({ wins, draws }) => wins + draws === 0)) return null;
  return (
    <ol class="podium" aria-label={text.podium}>
      {steps.map(({ rank, lines }) => (
        <li key={rank} class={`step-${rank}`}>
          {rank === 1 && <Icon name="crown" />}
          {lines.map(({ key, name }) => (
            <bdi key={key}>{name}</bdi>
          ))}
          {rank === last && <span>…</span>}
          <b>{rank}</b>
        </li>
      ))}
    </ol>
  );
}
