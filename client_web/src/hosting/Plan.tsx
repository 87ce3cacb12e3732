import { useEffect, useState } from "preact/hooks";
import { session } from "../net/session";
import { useMessages } from "../net/useMessages";
import { Button } from "../parts/Button";
import { Field } from "../parts/Field";
import type { EventPlan, Format } from "../protocol";
import { text as events } from "../text/event";
import { text } from "../text/terms";
import { PlannedRounds } from "./PlannedRounds";
import { formatProblem } from "./problems";
import type { Editing } from "./TermsForm";

/** How long the event will take, and a format that fits the time there is. */
export function Plan({ terms, change, entered = 0 }: Editing & { entered?: number }) {
  const [entrants, setEntrants] = useState(entered > 1 ? entered : 16);
  const [minutes, setMinutes] = useState(45);
  const [plan, setPlan] = useState<EventPlan | null>(null);
  const fault = formatProblem(terms.format);
  const { rules, format, first_to, last_first_to } = terms;
  useMessages((message) => message.type === "event_plan" && setPlan(message));
  useEffect(() => {
    if (!fault)
      session.send({ type: "plan_event", terms: { ...terms, starts_at: null }, entrants, minutes });
  }, [rules, format, first_to, last_first_to, entrants, minutes, session.line.open.value]);
  const suggestion = plan?.suggestion;
  const isOverTime = (plan?.estimate?.typical_seconds ?? 0) > 60 * minutes;
  return (
    <section class="plan" aria-label={text.plan}>
      <div class="form-row">
        <Field
          label={text.expected}
          value={`${entrants}`}
          range={{ min: 2, max: 5000 }}
          commit={(typed) => setEntrants(Number(typed))}
        />
        <Field
          label={text.available}
          value={`${minutes}`}
          range={{ min: 1, max: 10_000 }}
          commit={(typed) => setMinutes(Number(typed))}
        />
      </div>
      <p role="status">
        <b>{fault ?? (plan && estimateText(plan, entrants))}</b> {isOverTime && text.overTime}
      </p>
      {suggestion && (suggestion.kind !== format.kind || isOverTime || !plan.estimate) && (
        <p class="spread">
          <span>{text.suggestion(minutes, formatName(suggestion))}</span>
          <Button look="small" press={() => change({ format: suggestion })}>
            {text.useIt}
          </Button>
        </p>
      )}
      {!fault && plan?.estimate && <PlannedRounds format={format} entrants={entrants} />}
    </section>
  );
}

function estimateText({ estimate }: EventPlan, entrants: number): string {
  if (!estimate) return text.unsuited(entrants);
  const { rounds, matches, typical_seconds, longest_seconds } = estimate;
  const [typical, longest] = [lengthOf(typical_seconds), lengthOf(longest_seconds)];
  return rounds ? text.estimate(rounds, matches, typical, longest) : text.lasts(longest);
}

function lengthOf(seconds: number): string {
  const minutes = Math.ceil(seconds / 60);
  return minutes < 100 ? text.inMinutes(minutes) : text.inHours(Math.round(minutes / 6) / 10);
}

function formatName(format: Format): string {
  const name = events.formats[format.kind];
  if (format.kind === "swiss" && format.rounds) return text.withRounds(name, format.rounds);
  return format.kind === "round-robin" && format.twice ? text.doubled(name) : name;
}
