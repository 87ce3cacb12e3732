import { session } from "../net/session";
import { text } from "../text/race";

const GOOD_MS = 120;
const FAIR_MS = 250;

export function Ping() {
  const { open, pingMs } = session.line;
  const ms = pingMs.value;
  const bars = ms === null ? 0 : ms < GOOD_MS ? 3 : ms < FAIR_MS ? 2 : 1;
  return (
    <span class="ping" data-bars={bars} title={text.ping}>
      <svg viewBox="0 0 14 12" role="img" aria-label={text.ping}>
        {[0, 1, 2].map((bar) => (
          <path
            key={bar}
            class={bar < bars ? "lit" : ""}
            d={`M${2 + 5 * bar} 11v-${2 + 4 * bar}`}
          />
        ))}
      </svg>
      {open.value ? ms !== null && `${ms} ms` : text.offline}
    </span>
  );
}
