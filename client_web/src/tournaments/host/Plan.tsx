import { useEffect, useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { Field } from "../../components/fields";
import { text as heatsText } from "../../i18n/heats";
import { text } from "../../i18n/terms";
import { text as tournamentText } from "../../i18n/tournament";
import { session, useMessages } from "../../net/session";
import type { Format, SeedPair, TournamentPlan } from "../../protocol";
import type { Editing } from "./TermsForm";
import { boardProblem, formatProblem } from "./validation";

/**
 * Estimates how long the tournament will take, and suggests a format that fits the time available.
 */
export function Plan({ terms, change, entered = 0 }: Editing & { entered?: number }) {
  const [entrants, setEntrants] = useState(entered > 1 ? entered : 16);
  const [minutes, setMinutes] = useState(45);
  const [plan, setPlan] = useState<TournamentPlan | null>(null);
  const problem = formatProblem(terms);
  const { rules, format, first_to, last_first_to } = terms;
  useMessages((message) => message.type === "event_plan" && setPlan(message));
  useEffect(() => {
    if (!problem && !boardProblem(terms.rules))
      session.send({ type: "plan_event", terms: { ...terms, starts_at: null }, entrants, minutes });
  }, [rules, format, first_to, last_first_to, entrants, minutes, session.socket.open.value]);
  // Only formats of matches are suggested, and none of those stands in for heats.
  const suggestion = format.kind === "heats" ? undefined : plan?.suggestion;
  const isOverTime = (plan?.estimate?.typical_seconds ?? 0) > 60 * minutes;
  return (
    <section class="plan" aria-label={text.plan}>
      <div class="form-row">
        <Field
          label={text.expected}
          value={`${entrants}`}
          range={{ min: 2, max: 5000 }}
          isImmediate
          commit={(typed) => setEntrants(Number(typed))}
        />
        <Field
          label={text.available}
          value={`${minutes}`}
          range={{ min: 1, max: 10_000 }}
          isImmediate
          commit={(typed) => setMinutes(Number(typed))}
        />
      </div>
      <p role="status">
        <b>{problem ?? (plan && estimateText(plan, format, entrants))}</b>{" "}
        {isOverTime && text.overTime}
      </p>
      {suggestion && (suggestion.kind !== format.kind || isOverTime || !plan?.estimate) && (
        <p class="spread">
          <span>{text.suggestion(minutes, formatName(suggestion))}</span>
          <Button variant="small" press={() => change({ format: suggestion })}>
            {text.useIt}
          </Button>
        </p>
      )}
      {!problem && plan?.estimate && <PlannedRounds format={format} entrants={entrants} />}
    </section>
  );
}

function estimateText({ estimate }: TournamentPlan, format: Format, entrants: number): string {
  if (!estimate) return text.unsuited(entrants);
  const { rounds, matches, typical_seconds, longest_seconds } = estimate;
  const [typical, longest] = [lengthOf(typical_seconds), lengthOf(longest_seconds)];
  if (format.kind === "heats") return heatsText.estimate(rounds, typical);
  return rounds ? text.estimate(rounds, matches, typical, longest) : text.lasts(longest);
}

function lengthOf(seconds: number): string {
  const minutes = Math.ceil(seconds / 60);
  return minutes < 100 ? text.inMinutes(minutes) : text.inHours(Math.round(minutes / 6) / 10);
}

function formatName(format: Format): string {
  const name = tournamentText.formats[format.kind];
  if (format.kind === "swiss" && format.rounds) return text.withRounds(name, format.rounds);
  return format.kind === "round-robin" && format.twice ? text.doubled(name) : name;
}

const MOST_ENTRANTS = 128;

/** The server simulates the whole tournament for this, so it is fetched only while it is open. */
function PlannedRounds({ format, entrants }: { format: Format; entrants: number }) {
  const [isOpen, setOpen] = useState(false);
  const [rounds, setRounds] = useState<SeedPair[][]>([]);
  const isOffered = format.kind !== "arena" && format.kind !== "heats" && entrants <= MOST_ENTRANTS;
  useMessages((message) => message.type === "planned_rounds" && setRounds(message.rounds));
  useEffect(() => {
    setRounds([]);
    if (isOpen && isOffered) session.send({ type: "plan_rounds", format, entrants });
  }, [isOpen, format, entrants, session.socket.open.value]);
  if (!isOffered) return null;
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{text.whoMeets}</summary>
      <p class="muted">{text.whoMeetsIs}</p>
      <dl class="planned-rounds">
        {rounds.map((pairs, index) => (
          <div key={index}>
            <dt>{tournamentText.round(index + 1)}</dt>
            <dd>
              {pairs.map(([first, second]) => (
                <span key={first}>
                  {second ? `${first}–${second}` : `${first} ${tournamentText.bye}`}
                </span>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
