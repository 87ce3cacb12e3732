import { isEnter } from "../browser/keys";

interface Props {
  label: string;
  value: string;
  set: (typed: string) => void;
  submit?: () => unknown;
  maxLength?: number;
  placeholder?: string;
  isSecret?: boolean;
  isInvalid?: boolean;
}

/** For a form with a button of its own. `Field` is for a value that is saved as it is left. */
export function TextBox({ label, set, submit, isSecret, isInvalid, ...rest }: Props) {
  const submitOnEnter = (event: KeyboardEvent) => {
    if (!isEnter(event)) return;
    // Or the same press would answer a question that `submit` opens.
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
