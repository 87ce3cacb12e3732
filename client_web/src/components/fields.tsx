import type { RefObject } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isEnter } from "../browser/dom";
import { text } from "../i18n/common";

interface FieldProps {
  label: string;
  value: string;
  commit: (typed: string) => void;
  /** What is wrong with the typed value, if anything. */
  check?: (typed: string) => string | null;
  range?: { min: number; max: number };
  /** Commits each valid value as it is typed, for a form that sends nothing by itself. */
  isImmediate?: boolean;
  maxLength?: number;
  placeholder?: string;
  disabled?: boolean;
}

function rangeProblem(typed: string, { min, max }: { min: number; max: number }): string | null {
  const fits = /^\d+$/.test(typed) && Number(typed) >= min && Number(typed) <= max;
  return fits ? null : text.outOfRange(min, max);
}

/** On iOS a tap on a button leaves the focus in a box, and the button would act on the old value. */
export function useTouchOutside(box: RefObject<Element | null>, action: (() => void) | null): void {
  useLayoutEffect(() => {
    if (!action) return;
    const touched = (event: Event) => event.target === box.current || action();
    addEventListener("pointerdown", touched, true);
    return () => removeEventListener("pointerdown", touched, true);
  });
}

/** A text box that keeps the text being typed while updates change `value`. */
export function Field({ label, value, commit, check, range, isImmediate, ...rest }: FieldProps) {
  const [draft, setDraft] = useState<string | null>(null);
  const [isRefused, setRefused] = useState(false);
  const box = useRef<HTMLInputElement>(null);
  const problemId = useId();
  const problemOf = (typed: string) => (range && rangeProblem(typed, range)) || check?.(typed);
  const problem = draft === null ? null : problemOf(draft);
  const type = (typed: string) => {
    setDraft(typed);
    if (isImmediate && !problemOf(typed)) commit(typed);
  };
  const finish = () => {
    setRefused(Boolean(problem));
    if (draft === null || problem) return;
    if (draft !== value) commit(draft);
    setDraft(null);
  };
  useTouchOutside(box, draft === null || problem ? null : finish);
  const sort = range
    ? ({ type: "number", inputMode: "numeric", ...range, onChange: finish } as const)
    : ({ type: "text", autocomplete: "off", spellcheck: false } as const);
  const shown = isRefused && problem;
  const shared = {
    value: draft ?? value,
    enterKeyHint: "done" as const,
    "aria-invalid": Boolean(shown),
    "aria-describedby": shown ? problemId : undefined,
    onInput: (event: Event) => type((event.target as HTMLInputElement).value),
    onBlur: finish,
    onKeyDown(event: KeyboardEvent) {
      if (isEnter(event)) finish();
      else if (event.key === "Escape" && !event.isComposing) setDraft(null);
    },
    ...rest,
  };
  return (
    <div>
      <label class="field">
        <span>{label}</span>
        <input ref={box} {...sort} {...shared} />
      </label>
      {shown && <ErrorMessage id={problemId} words={shown} />}
    </div>
  );
}

interface TextBoxProps {
  label: string;
  value: string;
  set: (typed: string) => void;
  submit?: () => unknown;
  maxLength?: number;
  placeholder?: string;
  isSecret?: boolean;
  isInvalid?: boolean;
}

/** A text box for a form with its own button. Use `Field` for a value that is saved on blur. */
export function TextBox({ label, set, submit, isSecret, isInvalid, ...rest }: TextBoxProps) {
  const submitOnEnter = (event: KeyboardEvent) => {
    if (!isEnter(event)) return;
    // Otherwise the same key press would answer a dialog that `submit` opens.
    event.preventDefault();
    submit?.();
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        {...(isSecret ? { type: "password" } : { type: "text" })}
        autocomplete="off"
        aria-invalid={isInvalid}
        onInput={(event) => set(event.currentTarget.value)}
        onKeyDown={submitOnEnter}
        {...rest}
      />
    </label>
  );
}

interface SelectProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, label: string])[];
  set: (value: T) => void;
  /** Puts the label beside the box. */
  inline?: boolean;
}

export function Select<T>({ label, value, options, set, inline }: SelectProps<T>) {
  const choose = (index: number) => {
    const option = options[index];
    if (option) set(option[0]);
  };
  return (
    <label class={inline ? "field inline" : "field"}>
      <span>{label}</span>
      <select onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {options.map(([each, words]) => (
          <option key={`${each}`} value={`${each}`} selected={each === value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function upTo(most: number, least = 1): [number, string][] {
  return Array.from({ length: most - least + 1 }, (_, index) => [
    least + index,
    `${least + index}`,
  ]);
}

interface SwitchProps {
  label: string;
  isOn: boolean;
  set: (isOn: boolean) => void;
  /** A line under the label. */
  note?: string | null;
  /** Sets `aria-disabled`, so that a keyboard still reaches the note that says why. */
  isDisabled?: boolean;
}

export function Switch({ label, isOn, set, note, isDisabled }: SwitchProps) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={isOn}
        aria-disabled={isDisabled}
        onClick={(event) => isDisabled && event.preventDefault()}
        onChange={() => set(!isOn)}
      />
      <span>
        {label} {note && <small class="field-note">{note}</small>}
      </span>
    </label>
  );
}

export function ErrorMessage({ words, id }: { words: string; id?: string }) {
  return (
    <p id={id} class="problem" role="alert">
      {words}
    </p>
  );
}
