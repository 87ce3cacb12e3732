import { Icon } from "../../components/Icon";
import { text } from "../../i18n/tournament";
import type { StandingRow } from "../../protocol";
import { useTournament } from "../context";
import { hasWinner } from "../model/places";
import "../styles/podium.css";

export function Podium({ leaders }: { leaders: StandingRow[] }) {
  const { tournament } = useTournament();
  const steps = [1, 2, 3]
    .map((rank) => ({ rank, lines: leaders.filter((line) => line.rank === rank) }))
    .filter(({ lines }) => lines.length > 0);
  // Only four leaders are sent, so the last step may lack some.
  const [more, last] = [tournament.more_on_podium, steps[steps.length - 1]?.rank];
  if (steps.length === 0 || !hasWinner(leaders)) return null;
  return (
    <ol class="podium" aria-label={text.podium}>
      {steps.map(({ rank, lines }) => (
        <li key={rank} class={`step-${rank}`}>
          {rank === 1 && <Icon name="crown" />}
          {lines.map(({ key, name }) => (
            <bdi key={key}>{name}</bdi>
          ))}
          {rank === last && more > 0 && <span>{text.andMore(more)}</span>}
          <b>{rank}</b>
        </li>
      ))}
    </ol>
  );
}
