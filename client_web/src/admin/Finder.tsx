import { useState } from "preact/hooks";
import { useKeptFocus } from "../browser/hooks";
import { Button } from "../components/buttons";
import { TextBox } from "../components/fields";
import { text } from "../i18n/admin";
import { text as common } from "../i18n/common";
import type { Findings } from "../protocol";
import { useAdminJson } from "./api";
import { rowsOf } from "./rows";

/** Lists one kind of thing, and searches it. */
export function Finder({ kind }: { kind: Exclude<keyof Findings, "total"> }) {
  const [typed, setTyped] = useState("");
  // Guests are too many to read them all unasked.
  const [sought, setSought] = useState(kind === "guests" ? null : "");
  const path = sought === null ? null : `${kind}?${new URLSearchParams({ text: sought })}`;
  const { data, failure, isLoading, refetch } = useAdminJson<Findings>(path);
  const kept = useKeptFocus<HTMLElement>();
  const find = () => {
    setSought(typed);
    refetch();
  };
  const rows = data ? rowsOf(data) : [];
  const problem = failure && text.failures[failure];
  const summary = data ? countOf(rows.length, data.total) : text.findHint;
  return (
    <section ref={kept} class="card" aria-label={text.tabs[kind]}>
      <div class="beside">
        <TextBox label={text.nameOrId} value={typed} set={setTyped} submit={find} maxLength={200} />
        <Button press={find}>{text.find}</Button>
      </div>
      <p class="muted" role="status">
        {isLoading ? common.loading : (problem ?? summary)}
      </p>
      {rows.length > 0 && <ul class="rows found">{rows}</ul>}
    </section>
  );
}

function countOf(shown: number, total: number): string {
  if (total === 0) return text.none;
  return shown < total ? text.firstOf(shown, total) : text.found(total);
}
