import { useEffect, useState } from "preact/hooks";
import { session } from "../net/session";
import { useMessages } from "../net/useMessages";
import type { Format, SeedPair } from "../protocol";
import { text as events } from "../text/event";
import { text } from "../text/terms";

const MOST_ENTRANTS = 128;

/** The server plays the whole event through for this, so it is asked only while it is open. */
export function PlannedRounds({ format, entrants }: { format: Format; entrants: number }) {
  const [isOpen, setOpen] = useState(false);
  const [rounds, setRounds] = useState<SeedPair[][]>([]);
  const isOffered = format.kind !== "arena" && entrants <= MOST_ENTRANTS;
  useMessages((message) => message.type === "planned_rounds" && setRounds(message.rounds));
  useEffect(() => {
    setRounds([]);
    if (isOpen && isOffered) session.send({ type: "plan_rounds", format, entrants });
  }, [isOpen, format, entrants, session.line.open.value]);
  if (!isOffered) return null;
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{text.whoMeets}</summary>
      <p class="aside">{text.whoMeetsIs}</p>
      <dl class="planned-rounds">
        {rounds.map((pairs, index) => (
          <div key={index}>
            <dt>{events.round(index + 1)}</dt>
            <dd>
              {pairs.map(([first, second]) => (
                <span key={first}>{second ? `${first}–${second}` : `${first} ${events.bye}`}</span>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
