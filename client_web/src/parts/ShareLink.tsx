import { useState } from "preact/hooks";
import { copy } from "../browser/clipboard";
import { tell } from "../browser/notice";
import { useTimeout } from "../browser/timers";
import { isOnlyLocal, publicLink } from "../net/links";
import { text } from "../text/shell";

const COPIED_MS = 2000;

interface Props {
  label: string;
  link: string;
  /** Shown in place of a link that must stay off the screen. It can still be copied. */
  cover?: string;
}

export function ShareLink({ label, link, cover }: Props) {
  const [isCopied, setCopied] = useState(false);
  useTimeout(isCopied ? COPIED_MS : null, () => setCopied(false));
  const press = async () => ((await copy(link)) ? setCopied(true) : tell(text.notCopied));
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
      <button type="button" class="button" aria-live="polite" disabled={!link} onClick={press}>
        {isCopied ? text.copied : text.copy}
      </button>
    </div>
  );
}

export function OnlyLocalWarning() {
  if (!isOnlyLocal(publicLink(""))) return null;
  return (
    <p class="warning">
      {text.onlyLocal} <code>--lan</code> {text.or} <code>--public-url</code>
    </p>
  );
}
