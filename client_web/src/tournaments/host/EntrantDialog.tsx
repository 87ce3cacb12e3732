import { useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { Confirm } from "../../components/Confirm";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Dialog } from "../../components/Dialog";
import { Field, TextBox } from "../../components/fields";
import { LoadStatus } from "../../components/loading";
import { ShareLink } from "../../components/sharing";
import { nameProblem } from "../../components/validation";
import { text as common } from "../../i18n/common";
import { text } from "../../i18n/hosting";
import { publicLink } from "../../net/links";
import type { Action, EntrantRow } from "../../protocol";
import { botLevel } from "../../state/bots";
import { useTournament } from "../context";
import { ROWS_A_PAGE } from "../model/tabs";
import { useAnswer } from "../requests";
import { RenameField } from "./fields";
import { LeaverChange, type LeaverKind, leaverKinds } from "./LeaverChange";
import { ToClubLinks } from "./LinkSheet";
import { useHostActions } from "./useHostActions";

export function EntrantDialog({ entrant: row, close }: { entrant: EntrantRow; close: () => void }) {
  const { tournament, subscription } = useTournament();
  const { entrant, name, bot, member, seed, status } = row;
  const [changes, setChanges] = useState(0);
  const { act, problem } = useHostActions(close);
  // The dialog stays open, so that the host can copy the link that these replace.
  const replaceLink = (action: Action) => act(action, () => setChanges(changes + 1));
  const { answer, retry } = useAnswer(
    () => subscription.ask({ type: "list_links" }, "links"),
    changes,
  );
  const links = answer?.type === "links" ? answer.links : null;
  const key = links?.find((link) => link.entrant === entrant)?.key;
  const hasLink = !bot && !member;
  const [change, setChange] = useState<LeaverKind | null>(null);
  const { page, rows } = subscription.page.value ?? { page: 0, rows: [] };
  const place = page * ROWS_A_PAGE + rows.findIndex((it) => it.key === row.key) + 1;
  const isIn = status === "playing" && tournament.phase !== "finished";
  if (change) {
    return (
      <Dialog isMenu title={name} close={close}>
        <LeaverChange row={row} kind={change} done={close} />
      </Dialog>
    );
  }
  return (
    <Dialog isMenu title={name} close={close} problem={problem}>
      <RenameField name={name} rename={(name) => act({ kind: "rename", entrant, name })} />
      {hasLink && answer?.type === "error" ? (
        <LoadStatus hasFailed retry={retry} failureText={text.linkNotLoaded} />
      ) : hasLink ? (
        <ShareLink
          key={changes}
          label={text.personalLink}
          link={key ? publicLink(`/event/${tournament.id}#${key}`) : ""}
          cover={key ? undefined : common.loading}
        />
      ) : (
        member && tournament.club && <ToClubLinks club={tournament.club} />
      )}
      {tournament.phase === "signup" && (
        <div>
          <Field
            label={text.seed}
            value={`${place}`}
            range={{ min: 1, max: tournament.entrants }}
            commit={(to) => act({ kind: "reorder", entrant, to: Number(to) - 1 })}
          />
          {tournament.terms.seeding !== "listed" && <small class="muted">{text.seedIs}</small>}
        </div>
      )}
      {isIn && <Substitution row={row} act={replaceLink} />}
      <div class="actions">
        {seed === null && tournament.takes_late && (
          <Button variant="small primary" press={() => act({ kind: "admit", entrant })}>
            {text.admit}
          </Button>
        )}
        {leaverKinds(row, tournament).map((kind) => (
          <Button key={kind} variant="small" press={() => setChange(kind)}>
            {text.leaver[kind].label}
          </Button>
        ))}
        {hasLink && (
          <ConfirmButton
            variant="small danger"
            warning={text.reissueIs(name)}
            act={() => replaceLink({ kind: "reissue", entrant })}
          >
            {text.reissue}
          </ConfirmButton>
        )}
        {isIn && seed === null && (
          <Button
            variant="small danger"
            press={() => act({ kind: "withdraw", entrant, bar: true })}
          >
            {text.remove}
          </Button>
        )}
        {isIn && seed !== null && (
          <ConfirmButton
            variant="small danger"
            warning={text.withdrawIs(name)}
            act={() => act({ kind: "withdraw", entrant })}
          >
            {text.withdraw}
          </ConfirmButton>
        )}
        {seed !== null && status !== "disqualified" && (
          <ConfirmButton
            variant="small danger"
            warning={text.disqualifyIs(name)}
            act={() => act({ kind: "disqualify", entrant })}
          >
            {text.disqualify}
          </ConfirmButton>
        )}
      </div>
    </Dialog>
  );
}

function Substitution({ row, act }: { row: EntrantRow; act: (action: Action) => unknown }) {
  const [typed, setTyped] = useState("");
  const [asked, ask] = useState<{ name: string; level?: number } | null>(null);
  const byName = () => nameProblem(typed) || ask({ name: typed.trim() });
  return (
    <details>
      <summary>{text.substitution}</summary>
      <div class="beside">
        <TextBox label={text.substituteName} value={typed} set={setTyped} submit={byName} />
        <Button isDisabled={!!nameProblem(typed)} press={byName}>
          {text.substitute}
        </Button>
      </div>
      <Button variant="small" press={() => ask({ name: text.standIn, level: botLevel.value })}>
        {text.byBot}
      </Button>
      {asked && (
        <Confirm
          warning={text.substituteIs(row.name, asked.name)}
          action={text.substitute}
          act={() => act({ kind: "substitute", entrant: row.entrant, ...asked })}
          close={() => ask(null)}
        />
      )}
    </details>
  );
}
