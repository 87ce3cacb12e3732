import { Field, Switch } from "../components/fields";
import { text } from "../i18n/lobby";
import { nameOf } from "../i18n/settings";
import type { Choice } from "../protocol";

export type SettingValue = string | number | boolean;

interface SettingProps {
  name: string;
  value: SettingValue;
  choice?: Choice;
  /** What a switch does. */
  note?: string;
  check: (value: SettingValue) => string | null;
  set: (value: SettingValue) => void;
}

/** A switch, a number or a list. A value that fails the check is not offered, and it says why. */
export function Setting({ name, value, choice, note, check, set }: SettingProps) {
  const label = nameOf(name);
  if (typeof value === "boolean") {
    const problem = check(!value);
    return (
      <Switch label={label} isOn={value} set={set} note={problem ?? note} isDisabled={!!problem} />
    );
  }
  if (!Array.isArray(choice)) {
    return (
      <Field
        label={label}
        value={`${value}`}
        range={choice}
        check={(typed) => check(Number(typed))}
        commit={(typed) => set(Number(typed))}
      />
    );
  }
  const isListed = choice.includes(`${value}`);
  const problem = choice.map(check).find(Boolean);
  return (
    <label class="field">
      <span>{label}</span>
      <select value={isListed ? value : ""} onChange={(event) => set(event.currentTarget.value)}>
        {choice.map((option) => (
          <option key={option} value={option} disabled={check(option) !== null}>
            {nameOf(option)}
          </option>
        ))}
        {!isListed && (
          <option value="" disabled>
            {text.drawn}
          </option>
        )}
      </select>
      {problem && <small class="field-note">{problem}</small>}
    </label>
  );
}
