import { useEffect, useRef, useState } from "preact/hooks";
import { ask, useAction } from "../account/requests";
import { focusForReading } from "../browser/dom";
import { Button } from "../components/buttons";
import { ErrorMessage, Select } from "../components/fields";
import { text } from "../i18n/fairplay";
import { session } from "../net/session";
import { useJson } from "../net/useJson";
import type { Evidence, OwnReport } from "../protocol";
import "./fairplay.css";

type Reason = Evidence["reports"][number];

const REASONS: Reason[] = ["program", "lost_on_purpose", "name", "other"];

/** For a match that the player is known to have played against another guest. */
export function Report({ room }: { room: string }) {
  const [reason, setReason] = useState<Reason>("program");
  const [isSent, setSent] = useState(false);
  const { isBusy, problem, run } = useAction();
  const thanks = useRef<HTMLParagraphElement>(null);
  // The button that had the focus is gone.
  useEffect(() => focusForReading(thanks.current), [isSent]);
  const send = async () => {
    await ask("POST", `/api/replays/${room}/report`, { reason });
    setSent(true);
  };
  if (isSent)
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
      <Button isDisabled={isBusy} press={() => run(send, () => text.failures)}>
        {text.send}
      </Button>
      {problem && <ErrorMessage words={problem} />}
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
