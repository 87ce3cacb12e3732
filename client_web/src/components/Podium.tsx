import { Icon } from "./Icon";
import "./podium.css";

interface Props {
  label: string;
  leaders: readonly { key: string | number; name: string; rank: number | null }[];
  /** Stands on the last step for those who share it and are not named. */
  more?: string;
}

export function Podium({ label, leaders, more }: Props) {
  const steps = [1, 2, 3]
    .map((rank) => ({ rank, lines: leaders.filter((line) => line.rank === rank) }))
    .filter(({ lines }) => lines.length > 0);
  const last = steps.at(-1)?.rank;
  if (steps.length === 0) return null;
  return (
    <ol class="podium" aria-label={label}>
      {steps.map(({ rank, lines }) => (
        <li key={rank} class={`step-${rank}`}>
          {rank === 1 && <Icon name="crown" />}
          {lines.map(({ key, name }) => (
            <bdi key={key}>{name}</bdi>
          ))}
          {rank === last && more && <span>{more}</span>}
          <b>{rank}</b>
        </li>
      ))}
    </ol>
  );
}
