import { LoadStatus } from "../components/loading";
import { text } from "../i18n/admin";
import { clockTime } from "../i18n/units";
import type { AdminLogPage } from "../protocol";
import { useAdminJson } from "./api";

export function Log() {
  const { data, failure, refetch } = useAdminJson<AdminLogPage>("log");
  if (!data) return <LoadStatus hasFailed={failure !== null} retry={refetch} />;
  // A later release may log kinds that this one has no words for.
  const words: Record<string, string> = text.logged;
  return (
    <section class="card" aria-label={text.tabs.log}>
      {data.actions.length === 0 && <p class="muted">{text.none}</p>}
      <ol class="rows found">
        {data.actions.map(({ at, kind, id, address }, index) => (
          <li key={index}>
            <div class="row-text">
              <span class="row-title">
                <b>{words[kind] ?? kind}</b>
                <bdi>{data.names[id]}</bdi>
                <code class="muted">{id}</code>
              </span>
              <small class="muted">
                {clockTime(at)} · {address ? text.from(address) : text.byCommand}
              </small>
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}
