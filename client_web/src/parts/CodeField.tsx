import { useState } from "preact/hooks";
import { isEnter } from "../browser/keys";
import { router } from "../browser/router";
import { text } from "../text/shell";
import { Button } from "./Button";
import { Problem } from "./Problem";
import { codeIn } from "./typed";

export function CodeField() {
  const [typed, setTyped] = useState("");
  const [isRefused, setRefused] = useState(false);
  const join = () => {
    const code = codeIn(typed);
    setRefused(!code);
    if (code) router.go(`/join/${code}`);
  };
  return (
    <div class="beside code-field">
      <label class="field">
        <span>{text.code}</span>
        <input
          type="text"
          value={typed}
          placeholder="ABC234"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          enterKeyHint="go"
          aria-invalid={isRefused}
          onInput={(event) => {
            setTyped(event.currentTarget.value);
            setRefused(false);
          }}
          onKeyDown={(event) => isEnter(event) && join()}
        />
      </label>
      <Button press={join}>{text.join}</Button>
      {isRefused && <Problem words={text.badCode} />}
    </div>
  );
}
