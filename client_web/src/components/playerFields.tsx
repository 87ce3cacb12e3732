import { useState } from "preact/hooks";
import { isEnter } from "../browser/dom";
import { router } from "../browser/router";
import { text } from "../i18n/common";
import { session } from "../net/session";
import { guest } from "../state/guest";
import { Button } from "./buttons";
import { ErrorMessage, Field } from "./fields";
import { Avatar } from "./player";
import { codeIn, nameProblem } from "./validation";

export function NameField() {
  const player = session.welcome.value?.player;
  const publicName = session.welcome.value?.public_name;
  const name = guest.newName.value ?? player?.name ?? "";
  return (
    <div class="name-field">
      <Avatar player={{ id: player?.id ?? "", name }} />
      <Field
        label={text.yourName}
        value={name}
        disabled={!player}
        check={nameProblem}
        commit={(typed) => guest.rename(typed)}
      />
      {publicName && (
        <small class="muted" role="status">
          {text.publicName(publicName)}
        </small>
      )}
    </div>
  );
}

export function CodeField() {
  const [typed, setTyped] = useState("");
  const [isRefused, setRefused] = useState(false);
  const join = () => {
    const code = codeIn(typed);
    const link = typed.trim();
    if (code) router.go(`/join/${code}`);
    // An installed app has no address bar for a device link or a personal link.
    else if (link.startsWith(`${location.origin}/`)) router.go(link);
    else setRefused(true);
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
      {isRefused && <ErrorMessage words={text.badCode} />}
    </div>
  );
}
