import { useEffect, useState } from "preact/hooks";
import { managed } from "../events/managed";
import { useScene } from "../events/scene";
import { ViewLink } from "../events/ViewLink";
import { Button } from "../parts/Button";
import { Invite } from "../parts/Invite";
import { PageLink } from "../parts/PageLink";
import type { EventView } from "../protocol";
import { text as entrant } from "../text/entrant";
import { text } from "../text/hosting";
import { EntrantDialog } from "./EntrantDialog";
import { AnnounceDialog, BotsDialog, HostsDialog, PlayDialog } from "./EventDialogs";
import { ListDialog } from "./ListDialog";
import { MatchDialog } from "./MatchDialog";
import { useManaging } from "./useManaging";
import "./hosting.css";

const DIALOGS = {
  list: ListDialog,
  bots: BotsDialog,
  play: PlayDialog,
  announce: AnnounceDialog,
  hosts: HostsDialog,
};

export function HostBar() {
  const { event, you } = useScene();
  const { act, askFirst, question, isBusy } = useManaging();
  const [opened, open] = useState<keyof typeof DIALOGS | null>(null);
  const { id, phase, paused } = event;
  const takesMore = phase === "signup" || event.takes_late;
  const Opened = opened && DIALOGS[opened];
  const opener = (dialog: keyof typeof DIALOGS, label: string) => (
    <Button look="small" press={() => open(dialog)}>
      {label}
    </Button>
  );
  const entries = (
    <>
      {takesMore && opener("list", phase === "signup" ? text.addList : text.addLate)}
      {takesMore && opener("bots", text.addBots)}
      {event.takes_sign_ups && !you?.entrant && opener("play", entrant.playToo)}
      <PageLink to={`/event/${id}/links`} class="button small">
        {text.links}
      </PageLink>
    </>
  );
  const invitation = event.takes_sign_ups && you?.invite && (
    <Invite invite={you.invite} isLocked={false} />
  );
  return (
    <div class="host-desk">
      <section class="card host-bar" aria-label={text.hosting}>
        <div class="spread">
          <h2>{text.hosting}</h2>
          {phase !== "signup" && <HoldUps />}
          {phase === "signup" && (
            <Button
              look="primary"
              isOff={isBusy || !event.startable}
              press={() => askFirst(text.start, startWarning(event), { kind: "start" })}
            >
              {text.start}
            </Button>
          )}
          {phase === "running" && (
            <Button
              look={paused ? "primary" : "small"}
              isOff={isBusy}
              press={() => act({ kind: paused ? "resume" : "pause" })}
            >
              {paused ? text.resume : text.pause}
            </Button>
          )}
        </div>
        {phase === "signup" && <Readiness />}
        {phase === "signup" && <div class="actions">{entries}</div>}
        <details>
          <summary>{text.more}</summary>
          <div class="actions">
            {phase !== "signup" && entries}
            {opener("announce", text.announce)}
            <PageLink to={`/event/${id}/edit`} class="button small">
              {text.edit}
            </PageLink>
            {opener("hosts", text.coHosts)}
            {phase === "running" && (
              <Button
                look="small danger"
                press={() => askFirst(text.end, text.endIs, { kind: "end" })}
              >
                {text.end}
              </Button>
            )}
            <Button
              look="small danger"
              press={() => askFirst(text.delete, text.deleteIs, { kind: "delete" })}
            >
              {text.delete}
            </Button>
          </div>
          {phase !== "signup" && invitation}
        </details>
      </section>
      {phase === "signup" && invitation}
      {question}
      {Opened && <Opened close={() => open(null)} />}
      <RowDialog />
    </div>
  );
}

function startWarning({ terms, entrants, checked_in, here }: EventView): string {
  if (terms.check_in) return text.startChecked(checked_in, entrants - checked_in);
  return here < entrants ? text.startAbsent(entrants, entrants - here) : text.startAll(entrants);
}

function Readiness() {
  const { event, following } = useScene();
  const { startable, terms } = event;
  // Once its time has passed with too few entrants, an event waits for its host.
  const ready = (terms.starts_at ?? 0) > following.now() ? text.startsItself : text.ready;
  const lack = terms.check_in ? text.needsCheckIns : text.needsEntrants;
  return <p class="aside">{startable ? ready : lack}</p>;
}

function HoldUps() {
  const { phase, paused, referred, held_up } = useScene().event;
  const isWaiting = held_up > 0 && !paused;
  const calm =
    phase === "finished" ? text.stillCorrectable : paused ? text.pausedIs : text.runsItself;
  return (
    <div class="hold-ups" role="status">
      {referred > 0 && (
        <ViewLink view="live" class="hold-up grave">
          {text.referred(referred)}
        </ViewLink>
      )}
      {isWaiting && (
        <ViewLink view="live" class="hold-up">
          {text.waiting(held_up)}
        </ViewLink>
      )}
      {referred === 0 && !isWaiting && <p class="aside">{calm}</p>}
    </div>
  );
}

/** It shows the row as it is now, for as long as the page holds it. */
function RowDialog() {
  const { following } = useScene();
  const close = () => {
    managed.value = null;
  };
  useEffect(() => close, []);
  const chosen = managed.value;
  if (!chosen) return null;
  const rows = following.page.value?.rows ?? [];
  const row = rows.find(({ row, key }) => row === chosen.row && key === chosen.key) ?? chosen;
  if (row.row === "match") return <MatchDialog match={row} close={close} />;
  return row.row === "entrant" ? <EntrantDialog entrant={row} close={close} /> : null;
}
