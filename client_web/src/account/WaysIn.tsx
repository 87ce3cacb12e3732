import { useRef } from "preact/hooks";
import { focusForReading } from "../browser/dom";
import { showNotice } from "../browser/notice";
import { ConfirmButton } from "../components/ConfirmButton";
import { ErrorMessage } from "../components/fields";
import { text } from "../i18n/account";
import { language } from "../i18n/language";
import type { DeviceRow, PasskeyRow } from "../protocol";
import { confirmWith } from "./passkeys";
import { ask, useAction } from "./requests";
import "../components/rows.css";

type Row = (PasskeyRow | DeviceRow) & Partial<PasskeyRow & DeviceRow>;

interface Props {
  kind: "passkeys" | "devices";
  rows: Row[];
  refetch: () => void;
}

/** A guest's passkeys or devices, each with a button that removes it. */
export function WaysIn({ kind, rows, refetch }: Props) {
  const list = useRef<HTMLUListElement>(null);
  const { isBusy, problem, run } = useAction();
  if (rows.length === 0) return null;
  const nameOf = ({ label, source }: Row) => label || text.unlabelled[source ?? "passkey"];
  const remove = async ({ id, is_idle }: Row) => {
    if (kind === "passkeys" && !is_idle) await confirmWith(rows);
    await ask("DELETE", `/api/account/${kind}/${id}`);
    // The button that had the focus is about to go.
    const heading = list.current?.parentElement?.querySelector("h2");
    if (heading) focusForReading(heading);
    showNotice(text.removed);
    refetch();
  };
  return (
    <>
      <ul class="rows" ref={list}>
        {rows.map((row) => (
          <li key={row.id}>
            <span class="row">
              <span class="row-text">
                <b>{nameOf(row)}</b>
                <small class="muted">
                  {row.source === "link" && row.label && `${text.byLink} · `}
                  {text.lastUsed(dateOf(row.used_at))}
                </small>
              </span>
            </span>
            {row.is_current && <small class="tag">{text.thisDevice}</small>}
            {!row.is_current && row.may_remove && (
              <ConfirmButton
                variant="small"
                label={`${text.remove} ${nameOf(row)}`}
                isDisabled={isBusy}
                warning={text.removing[kind]}
                action={text.removeNow}
                act={() => run(() => remove(row))}
              >
                {text.remove}
              </ConfirmButton>
            )}
          </li>
        ))}
      </ul>
      {problem && <ErrorMessage words={problem} />}
    </>
  );
}

function dateOf(at: number): string {
  return new Date(1000 * at).toLocaleDateString(language.value, { dateStyle: "medium" });
}
