import { useEffect, useRef, useState } from "preact/hooks";
import { focusForReading } from "../browser/dom";
import { Button } from "../components/buttons";
import { ErrorMessage, Select } from "../components/fields";
import { text } from "../i18n/fairplay";
import { session } from "../net/session";
import { abortAfter } from "../net/timeout";
import { authorization, useJson } from "../net/useJson";
import type { Evidence, OwnReport } from "../protocol";
import "./fairplay.css";

type Reason = Evidence["reports"][number];
type Status = "unsent" | "sending" | "sent" | keyof typeof text.failures;

const REASONS: Reason[] = ["program", "lost_on_purpose", "name", "other"];
const TIMEOUT_MS = 20_000;

/** For a match that the player is known to have played against another guest. */
export function Report({ room }: { room: string }) {
  const [reason, setReason] = useState<Reason>("program");
  const [status, setStatus] = useState<Status>("unsent");
  const thanks = useRef<HTMLParagraphElement>(null);
  // The button that had the focus is gone.
  useEffect(() => focusForReading(thanks.current), [status]);
  const send = async () => {
    setStatus("sending");
    setStatus(await post(room, reason));
  };
  if (status === "sent")
    return (
      <p ref={thanks} class="report muted">
        {text.sent}
      </p>
    );
  return (
    <details
      class="report"
      onToggle={({ currentTarget }) => currentTarget.scrollIntoView({ block: "nearest" })}
    >
      <summary>{text.report}</summary>
      <Select
        label={text.reason}
        value={reason}
        options={REASONS.map((each) => [each, text.reasons[each]] as const)}
        set={setReason}
      />
      <Button isDisabled={status === "sending"} press={send}>
        {text.send}
      </Button>
      {status !== "unsent" && status !== "sending" && (
        <ErrorMessage words={text.failures[status]} />
      )}
      <p class="muted">{text.whoSees}</p>
    </details>
  );
}

/** A replay has no ids, so the server says whether its viewer played in it. */
export function ReportIfOwn({ room }: { room: string }) {
  const { data } = useJson<OwnReport>(session.welcome.value ? `/api/replays/${room}/report` : null);
  if (!data?.may_send) return null;
  return data.sent ? <p class="muted">{text.sent}</p> : <Report room={room} />;
}

async function post(room: string, reason: Reason): Promise<Status> {
  try {
    const { ok, status } = await fetch(`/api/replays/${room}/report`, {
      method: "POST",
      headers: authorization(),
      body: JSON.stringify({ reason }),
      signal: abortAfter(TIMEOUT_MS),
    });
    if (ok) return "sent";
    return status === 429 || status === 422 ? status : "other";
  } catch {
    return "other";
  }
}
