import { useState } from "preact/hooks";
import { useKeptFocus, useTimeout } from "../browser/hooks";
import { Button } from "../components/buttons";
import { Select, TextBox } from "../components/fields";
import { Icon } from "../components/Icon";
import { LoadStatus } from "../components/loading";
import { text } from "../i18n/admin";
import { clockTime } from "../i18n/units";
import type { AdminOverview, NewNotice, Notice, ScheduledBackups } from "../protocol";
import { change, download, useAdminJson } from "./api";
import { NodeCard } from "./NodeCard";

const REFRESH_MS = 5000;
/** A day, and the time to write one. */
const BACKUP_OVERDUE_S = 27 * 3600;
const MINUTES = [15, 60, 1440, 10080] as const;

export function Server() {
  const { data, failure, isLoading, refetch } = useAdminJson<AdminOverview>("overview");
  useTimeout(isLoading ? null : REFRESH_MS, refetch);
  if (!data) return <LoadStatus hasFailed={failure !== null} retry={refetch} />;
  return (
    <>
      {failure && (
        <p class="warning" role="alert">
          {failure === "rate_limited" ? text.failures.rate_limited : text.stale}
        </p>
      )}
      {data.backups.failure && (
        <p class="warning">{text.backupFailed(clockTime(data.backups.failure.at))}</p>
      )}
      {data.nodes.map((node) => (
        <NodeCard key={node.node} {...node} now={data.now} />
      ))}
      <p class="field-note">{text.lastHour}</p>
      <div class="admin-cards">
        <NoticeCard notice={data.notice} />
        <BackupCard {...data.backups} now={data.now} />
      </div>
    </>
  );
}

function NoticeCard({ notice }: { notice: Notice | null }) {
  const [typed, setTyped] = useState("");
  const [minutes, setMinutes] = useState<number>(60);
  const kept = useKeptFocus<HTMLElement>();
  const post = async () => {
    if (await change("PUT", "notice", { text: typed, minutes } satisfies NewNotice)) setTyped("");
  };
  const options = MINUTES.map((each) => [each, text.lengths[each]] as const);
  return (
    <section ref={kept} class="card" aria-labelledby="notice">
      <h2 id="notice">{text.notice}</h2>
      {notice && (
        <div class="warning spread">
          <span class="row-text">
            <b dir="auto">{notice.text}</b>
            <small>{text.until(clockTime(notice.until))}</small>
          </span>
          <Button variant="small" press={() => change("DELETE", "notice")}>
            {text.takeDown}
          </Button>
        </div>
      )}
      <TextBox label={text.noticeText} value={typed} set={setTyped} maxLength={200} />
      <div class="beside">
        <Select label={text.showFor} value={minutes} options={options} set={setMinutes} />
        <Button variant="primary" isDisabled={!typed.trim()} press={post}>
          {text.post}
        </Button>
      </div>
    </section>
  );
}

function BackupCard({ last, failure, writing, now }: ScheduledBackups & { now: number }) {
  const [isBusy, setBusy] = useState(false);
  const save = async () => {
    setBusy(true);
    await download("POST", "export", `tilerace-${new Date().toISOString().slice(0, 10)}.jsonl`);
    setBusy(false);
  };
  return (
    <section class="card" aria-labelledby="backup">
      <h2 id="backup">{text.backup}</h2>
      {failure && (
        <p class="warning">
          <b>{text.backupFailed(clockTime(failure.at))}</b> {failure.reason}
        </p>
      )}
      {writing && <p>{text.backupWriting}</p>}
      {last && (
        <p class={now - last.at > BACKUP_OVERDUE_S ? "warning row-text" : "row-text"}>
          {text.lastBackup(clockTime(last.at), Math.max(0.1, last.size / 1e6).toFixed(1))}
          <code class="muted">{last.file}</code>
        </p>
      )}
      {!(last || failure || writing) && (
        <p class="warning">
          {text.noBackups} <code>--backup-dir</code>
        </p>
      )}
      <p class="muted">{text.keepPrivate}</p>
      <div class="actions">
        <Button isDisabled={isBusy} press={save}>
          <Icon name="download" />
          {isBusy ? text.working : text.download}
        </Button>
      </div>
    </section>
  );
}
