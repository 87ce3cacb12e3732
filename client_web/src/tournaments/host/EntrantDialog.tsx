import { useEffect, useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { Dialog } from "../../components/Dialog";
import { ErrorMessage, Field, TextBox } from "../../components/fields";
import { LoadStatus } from "../../components/loading";
import { ShareLink } from "../../components/sharing";
import { nameProblem } from "../../components/validation";
import { text as common } from "../../i18n/common";
import { text } from "../../i18n/hosting";
import { publicLink } from "../../net/links";
import type { Action, EntrantRow } from "../../protocol";
import { botLevel } from "../../state/bots";
import { useTournament } from "../context";
import { useAnswer } from "../requests";
import { ROWS_A_PAGE } from "../TournamentTabs";
import { LeaverChange, type LeaverKind, leaverKinds } from "./LeaverChange";
import { type HostActions, useHostActions } from "./useHostActions";

export function EntrantDialog({ entrant: row, close }: { entrant: EntrantRow; close: () => void }) {
  const { tournament, subscription } = useTournament();
  const { entrant, name, bot, seed, status } = row;
  const [changes, setChanges] = useState(0);
  const closing = useHostActions(close);
  const staying = useHostActions(() => setChanges(changes + 1));
  const [typed, setTyped] = useState(name);
  useEffect(() => setTyped(name), [name]);
  const [change, setChange] = useState<LeaverKind | null>(null);
  const nameError = nameProblem(typed);
  const isSame = typed.trim() === name;
  const rename = () =>
    nameError || isSame || closing.act({ kind: "rename", entrant, name: typed.trim() });
  const { page, rows } = subscription.page.value ?? { page: 0, rows: [] };
  const place = page * ROWS_A_PAGE + rows.findIndex((it) => it.key === row.key) + 1;
  const isIn = status === "playing" && tournament.phase !== "finished";
  const dangerButton = (
    label: string,
    warning: string,
    action: Action,
    { confirmFirst } = closing,
  ) => (
    <Button variant="small danger" press={() => confirmFirst(label, warning, action)}>
      {label}
    </Button>
  );
  if (change) {
    return (
      <Dialog isMenu title={name} close={close}>
        <LeaverChange row={row} kind={change} done={close} />
      </Dialog>
    );
  }
  return (
    <Dialog isMenu title={name} close={close} problem={closing.problem ?? staying.problem}>
      <div class="beside">
        <TextBox
          label={text.entrantName}
          value={typed}
          set={setTyped}
          submit={rename}
          isInvalid={!!nameError}
        />
        <Button isDisabled={!!nameError || isSame} press={rename}>
          {text.rename}
        </Button>
        {nameError && <ErrorMessage words={nameError} />}
      </div>
      {/* A change may have replaced the link. */}
      {!bot && <PersonalLink key={changes} entrant={entrant} />}
      {tournament.phase === "signup" && (
        <div>
          <Field
            label={text.seed}
            value={`${place}`}
            range={{ min: 1, max: tournament.entrants }}
            commit={(to) => closing.act({ kind: "reorder", entrant, to: Number(to) - 1 })}
          />
          {tournament.terms.seeding !== "listed" && <small class="muted">{text.seedIs}</small>}
        </div>
      )}
      {isIn && <Substitution row={row} actions={staying} />}
      <div class="actions">
        {seed === null && tournament.takes_late && (
          <Button variant="small primary" press={() => closing.act({ kind: "admit", entrant })}>
            {text.admit}
          </Button>
        )}
        {leaverKinds(row, tournament).map((kind) => (
          <Button key={kind} variant="small" press={() => setChange(kind)}>
            {text.leaver[kind].label}
          </Button>
        ))}
        {!bot &&
          dangerButton(text.reissue, text.reissueIs(name), { kind: "reissue", entrant }, staying)}
        {isIn && seed === null && (
          <Button
            variant="small danger"
            press={() => closing.act({ kind: "withdraw", entrant, bar: true })}
          >
            {text.remove}
          </Button>
        )}
        {isIn &&
          seed !== null &&
          dangerButton(text.withdraw, text.withdrawIs(name), { kind: "withdraw", entrant })}
        {seed !== null &&
          status !== "disqualified" &&
          dangerButton(text.disqualify, text.disqualifyIs(name), { kind: "disqualify", entrant })}
      </div>
      {closing.confirmation}
      {staying.confirmation}
    </Dialog>
  );
}

function Substitution({ row, actions }: { row: EntrantRow; actions: HostActions }) {
  const [typed, setTyped] = useState("");
  const ask = (name: string, level?: number) =>
    actions.confirmFirst(text.substitute, text.substituteIs(row.name, name), {
      kind: "substitute",
      entrant: row.entrant,
      name,
      level,
    });
  const byName = () => nameProblem(typed) || ask(typed.trim());
  return (
    <details>
      <summary>{text.substitution}</summary>
      <div class="beside">
        <TextBox label={text.substituteName} value={typed} set={setTyped} submit={byName} />
        <Button isDisabled={!!nameProblem(typed)} press={byName}>
          {text.substitute}
        </Button>
      </div>
      <Button variant="small" press={() => ask(text.standIn, botLevel.value)}>
        {text.byBot}
      </Button>
    </details>
  );
}

function PersonalLink({ entrant }: { entrant: number }) {
  const { tournament } = useTournament();
  const { answer, retry } = useAnswer({ type: "list_links" }, "links");
  if (answer?.type === "error")
    return <LoadStatus hasFailed retry={retry} failureText={text.linkNotLoaded} />;
  const key = answer?.links.find((link) => link.entrant === entrant)?.key;
  return (
    <ShareLink
      label={text.personalLink}
      link={key ? publicLink(`/event/${tournament.id}#${key}`) : ""}
      cover={key ? undefined : common.loading}
    />
  );
}
