import { useState } from "preact/hooks";
import { tell } from "../notice";
import { isOnlyLocal } from "../route";
import { session } from "../session";
import { text } from "../text/shell";

/** A path of this server, as another device would reach it. */
export function publicLink(path: string): string {
  return (session.welcome.value?.invite_origin ?? location.origin) + path;
}

/** `navigator.clipboard` does not exist on plain http in a LAN, and in-app browsers refuse it. */
export async function copy(words: string): Promise<boolean> {
  const focused = document.activeElement as HTMLElement | null;
  const box = Object.assign(document.createElement("textarea"), { value: words, readOnly: true });
  box.className = "unseen";
  // Outside a modal dialog nothing can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, words.length);
  const isCopied = document.execCommand("copy");
  box.remove();
  focused?.focus({ preventScroll: true });
  if (isCopied || !navigator.clipboard) return isCopied;
  return navigator.clipboard.writeText(words).then(
    () => true,
    () => false,
  );
}

interface Props {
  label: string;
  link: string;
  /** Shown in place of a link that must stay off the screen. It can still be copied. */
  cover?: string;
}

export function ShareLink({ label, link, cover }: Props) {
  const [isCopied, setCopied] = useState(false);
  const press = async () => {
    if (!(await copy(link))) return tell(text.notCopied);
    setCopied(true);
    setTimeout(() => setCopied(false), 2000);
  };
  return (
    <div class="beside">
      <label class="field">
        <span>{label}</span>
        <input
          type="text"
          readOnly
          value={cover ?? link}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <button type="button" class="button" aria-live="polite" onClick={press}>
        {isCopied ? text.copied : text.copy}
      </button>
    </div>
  );
}

export function OnlyLocalWarning() {
  if (!isOnlyLocal(publicLink(""))) return null;
  return (
    <p class="warning">
      {text.onlyLocal} <code>--lan</code> <code>--public-url</code>
    </p>
  );
}
