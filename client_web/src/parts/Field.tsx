import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isEnter } from "../browser/keys";
import { text } from "../text/shell";
import { Problem } from "./Problem";

interface Props {
  label: string;
  value: string;
  commit: (typed: string) => void;
  /** What is wrong with the typed value, if anything. */
  check?: (typed: string) => string | null;
  range?: { min: number; max: number };
  maxLength?: number;
  placeholder?: string;
  disabled?: boolean;
}

function rangeProblem(typed: string, { min, max }: { min: number; max: number }): string | null {
  const fits = /^\d+$/.test(typed) && Number(typed) >= min && Number(typed) <= max;
  return fits ? null : text.outOfRange(min, max);
}

/** A text box that keeps what is being typed while the room changes around it. */
export function Field({ label, value, commit, check, range, ...rest }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const [isRefused, setRefused] = useState(false);
  const box = useRef<HTMLInputElement>(null);
  const problemId = useId();
  const problem = draft === null ? null : (range && rangeProblem(draft, range)) || check?.(draft);
  const finish = () => {
    setRefused(Boolean(problem));
    if (draft === null || problem) return;
    if (draft !== value) commit(draft);
    setDraft(null);
  };
  // On iOS a tap on a button leaves the focus here, and the button would act on the old value.
  useLayoutEffect(() => {
    if (draft === null) return;
    const touched = (event: Event) => event.target === box.current || problem || finish();
    addEventListener("pointerdown", touched, true);
    return () => removeEventListener("pointerdown", touched, true);
  });
  const sort = range
    ? ({ type: "number", inputMode: "numeric", ...range, onChange: finish } as const)
    : ({ type: "text", autocomplete: "off", spellcheck: false } as const);
  const shown = isRefused && problem;
  const shared = {
    value: draft ?? value,
    enterKeyHint: "done" as const,
    "aria-invalid": Boolean(shown),
    "aria-describedby": shown ? problemId : undefined,
    onInput: (event: Event) => setDraft((event.target as HTMLInputElement).value),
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
      {shown && <Problem id={problemId} words={shown} />}
    </div>
  );
}
