import { useEffect, useState } from "preact/hooks";
import { Button, PageLink } from "../../components/buttons";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Invite } from "../../components/sharing";
import { text as entrant } from "../../i18n/entrant";
import { text as heatsText } from "../../i18n/heats";
import { text } from "../../i18n/hosting";
import { text as tournamentText } from "../../i18n/tournament";
import type { TournamentView } from "../../protocol";
import { managedRow, useTournament } from "../context";
import { formatChange } from "../model/formatChange";
import { ViewLink } from "../ViewLink";
import { AnnounceDialog, BotsDialog, HostsDialog, PlayDialog } from "./dialogs";
import { EntrantDialog } from "./EntrantDialog";
import { EvidenceButton } from "./Evidence";
import { HeatDialog } from "./HeatDialog";
import { MatchDialog } from "./MatchDialog";
import { PlayControls } from "./PlayControls";
import { RosterDialog } from "./RosterDialog";
import { useHostActions } from "./useHostActions";
import "./host.css";

const DIALOGS = {
  list: RosterDialog,
  bots: BotsDialog,
  play: PlayDialog,
  announce: AnnounceDialog,
  hosts: HostsDialog,
};

export function HostBar() {
  const { tournament, you } = useTournament();
  const { act, isBusy } = useHostActions();
  const [opened, open] = useState<keyof typeof DIALOGS | null>(null);
  const { id, phase } = tournament;
  const takesMore = phase === "signup" || tournament.takes_late;
  const Opened = opened && DIALOGS[opened];
  const opener = (dialog: keyof typeof DIALOGS, label: string) => (
    <Button variant="small" press={() => open(dialog)}>
      {label}
    </Button>
  );
  const entries = (
    <>
      {takesMore && opener("list", phase === "signup" ? text.addList : text.addLate)}
      {takesMore && opener("bots", text.addBots)}
      {tournament.takes_sign_ups && !you?.entrant && opener("play", entrant.playToo)}
      <PageLink to={`/event/${id}/links`} class="button small">
        {text.links}
      </PageLink>
    </>
  );
  const invitation = tournament.takes_sign_ups && you?.invite && (
    <Invite invite={you.invite} isLocked={false} />
  );
  return (
    <div class="host-area">
      <section class="card host-bar" aria-label={text.hosting}>
        <div class="spread">
          <h2>{text.hosting}</h2>
          {phase !== "signup" && <Blockers />}
          {phase !== "signup" && <EvidenceButton />}
          {phase === "signup" && (
            <ConfirmButton
              variant="primary"
              isDisabled={isBusy || !tournament.startable}
              warning={startWarning(tournament)}
              act={() => act({ kind: "start" })}
            >
              {text.start}
            </ConfirmButton>
          )}
          <PlayControls />
          {phase === "finished" && <RunAgainLink />}
        </div>
        {phase === "signup" && <Readiness />}
        {you?.listed_as && <p class="warning">{text.listedAs(you.listed_as)}</p>}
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
            {phase !== "finished" && <RunAgainLink />}
            {phase === "running" && (
              <ConfirmButton
                variant="small danger"
                warning={text.endIs}
                act={() => act({ kind: "end" })}
              >
                {text.end}
              </ConfirmButton>
            )}
            <ConfirmButton
              variant="small danger"
              warning={text.deleteIs}
              act={() => act({ kind: "delete" })}
            >
              {text.delete}
            </ConfirmButton>
          </div>
          {phase !== "signup" && invitation}
        </details>
      </section>
      {phase === "signup" && invitation}
      {Opened && <Opened close={() => open(null)} />}
      <RowDialog />
    </div>
  );
}

export function RunAgainLink() {
  const { id, phase } = useTournament().tournament;
  return (
    <PageLink to={`/host/${id}`} class={phase === "finished" ? "button primary" : "button small"}>
      {tournamentText.again}
    </PageLink>
  );
}

function startWarning(tournament: TournamentView): string {
  return [attendance(tournament), formatChange(tournament)].filter(Boolean).join(" ");
}

function attendance({ terms, entrants, checked_in, here }: TournamentView): string {
  if (terms.check_in) return text.startChecked(checked_in, entrants - checked_in);
  const { startAbsent } = terms.format.kind === "heats" ? heatsText : text;
  return here < entrants ? startAbsent(entrants, entrants - here) : text.startAll(entrants);
}

function Readiness() {
  const { tournament, subscription } = useTournament();
  const { startable, terms } = tournament;
  // A tournament that had too few entrants at its start time waits for its host.
  const ready = (terms.starts_at ?? 0) > subscription.now() ? text.startsItself : text.ready;
  const checkIns = tournament.check_in_open ? text.needsCheckIns : text.checkInLater;
  const missing = terms.check_in ? checkIns : text.needsEntrants;
  const change = formatChange(tournament);
  return (
    <>
      <p class="muted">{startable ? ready : missing}</p>
      {change && (
        <p class="warning" role="status">
          {change}
        </p>
      )}
    </>
  );
}

function Blockers() {
  const { phase, paused, referred, held_up, club } = useTournament().tournament;
  const isWaiting = held_up > 0 && !paused;
  const correctable = text.stillCorrectable(club ? 8 : 1);
  const statusLine = phase === "finished" ? correctable : paused ? text.pausedIs : text.runsItself;
  return (
    <div class="blockers" role="status">
      {referred > 0 && (
        <ViewLink view="live" class="blocker severe">
          {text.referred(referred)}
        </ViewLink>
      )}
      {isWaiting && (
        <ViewLink view="live" class="blocker">
          {text.waiting(held_up)}
        </ViewLink>
      )}
      {referred === 0 && !isWaiting && <p class="muted">{statusLine}</p>}
    </div>
  );
}

/** The dialog for the chosen row. It follows the row's changes while the page includes it. */
function RowDialog() {
  const { subscription } = useTournament();
  const close = () => {
    managedRow.value = null;
  };
  useEffect(() => close, []);
  const chosen = managedRow.value;
  if (!chosen) return null;
  const rows = subscription.page.value?.rows ?? [];
  const row = rows.find(({ row, key }) => row === chosen.row && key === chosen.key) ?? chosen;
  if (row.row === "match" && row.heat) return <HeatDialog match={row} close={close} />;
  if (row.row === "match") return <MatchDialog match={row} close={close} />;
  return row.row === "entrant" ? <EntrantDialog entrant={row} close={close} /> : null;
}
