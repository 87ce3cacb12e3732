import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Field, Select, Switch, TextBox, upTo } from "../../components/fields";
import { text as sharing } from "../../i18n/sharing";
import { text } from "../../i18n/terms";
import { hasBracket } from "../model/formats";
import { BoardFields } from "./BoardFields";
import { FormatFields } from "./FormatFields";
import { Plan } from "./Plan";
import "./host.css";
import type { DraftTerms } from "./validation";

export interface Editing {
  terms: DraftTerms;
  change: (changes: Partial<DraftTerms>) => void;
}

export interface TermsFormProps extends Editing {
  entrants?: number;
  /** After the start, the rules of play cannot be changed. */
  hasStarted?: boolean;
  /** Other fields for the start, which then come first. */
  start?: ComponentChildren;
  children: ComponentChildren;
}

export function TermsForm({
  terms,
  change,
  entrants,
  hasStarted,
  start,
  children,
}: TermsFormProps) {
  const editing = { terms, change };
  const number = (name: "wait_s" | "delay_s", min: number, max: number) => (
    <Field
      label={text[name]}
      value={`${terms[name]}`}
      range={{ min, max }}
      commit={(typed) => change({ [name]: Number(typed) })}
    />
  );
  const toggle = (name: "public" | "open" | "check_in" | "generated_names") => (
    <Switch label={text[name]} isOn={!!terms[name]} set={(isOn) => change({ [name]: isOn })} />
  );
  return (
    <div class="card terms">
      <TextBox
        label={text.name}
        value={terms.name}
        set={(name) => change({ name })}
        maxLength={80}
        placeholder={text.nameExample}
      />
      {start}
      {hasStarted ? (
        <p class="muted">{text.fixed}</p>
      ) : (
        <>
          <BoardFields {...editing} />
          <FormatFields {...editing}>
            <Select
              label={text.firstTo}
              value={terms.first_to}
              options={upTo(9)}
              set={(first_to) => change({ first_to })}
            />
            {hasBracket(terms.format) && (
              <Select
                label={text.lastFirstTo}
                value={terms.last_first_to}
                options={[[null, text.same], ...upTo(9)]}
                set={(last_first_to) => change({ last_first_to })}
              />
            )}
          </FormatFields>
          <Plan {...editing} entered={entrants} />
          {!start && <StartFields {...editing} />}
          {(terms.starts_at ?? 0) > Date.now() / 1000 + GUEST_KEPT_S && (
            <p class="muted">{text.keepLink}</p>
          )}
        </>
      )}
      <label class="field">
        <span>{sharing.description}</span>
        <textarea
          rows={3}
          maxLength={500}
          value={terms.description ?? ""}
          placeholder={sharing.descriptionExample}
          onInput={(event) => change({ description: event.currentTarget.value })}
        />
      </label>
      {toggle("public")}
      {!hasStarted && toggle("generated_names")}
      <details open={hasStarted}>
        <summary>{text.more}</summary>
        <div class="form-row">
          {!hasStarted && (
            <Select
              label={text.seeding}
              value={terms.seeding}
              options={(["rating", "random", "listed"] as const).map(
                (it) => [it, text.seedings[it]] as const,
              )}
              set={(seeding) => change({ seeding })}
            />
          )}
          {number("wait_s", 1, 3600)}
          {number("delay_s", 0, 120)}
        </div>
        {toggle("open")}
        {!hasStarted && toggle("check_in")}
      </details>
      {children}
    </div>
  );
}

/** The server forgets a guest who stays away for longer. */
const GUEST_KEPT_S = 180 * 86_400;

/** Formats a time as the value of a `datetime-local` input. */
function localTime(at: number): string {
  const date = new Date(1000 * at);
  return new Date(date.getTime() - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16);
}

function StartFields({ terms: { starts_at }, change }: Editing) {
  // A half-typed time has no value, and writing that back would wipe the box.
  const [typed, setTyped] = useState(starts_at ? localTime(starts_at) : "");
  const setTime = (time: string) => {
    setTyped(time);
    change({ starts_at: Math.floor(new Date(time).getTime() / 1000) || 0 });
  };
  const soon = () => localTime(900 * Math.ceil(Date.now() / 900_000 + 1));
  return (
    <div class="form-row wide">
      <Select
        label={text.start}
        value={starts_at !== null}
        options={[
          [false, text.byHand],
          [true, text.atTime],
        ]}
        set={(isTimed) => (isTimed ? setTime(soon()) : change({ starts_at: null }))}
      />
      {starts_at !== null && (
        <label class="field">
          <span>{text.startTime}</span>
          <input
            type="datetime-local"
            value={typed}
            onInput={(event) => setTime(event.currentTarget.value)}
          />
        </label>
      )}
    </div>
  );
}
