import { useEffect, useState } from "preact/hooks";
import { ROWS_A_PAGE } from "../events/Pager";
import { useScene } from "../events/scene";
import { useAnswer } from "../events/useAnswer";
import { publicLink } from "../net/links";
import { Button } from "../parts/Button";
import { Field } from "../parts/Field";
import { Problem } from "../parts/Problem";
import { ShareLink } from "../parts/ShareLink";
import { TextBox } from "../parts/TextBox";
import { nameProblem } from "../parts/typed";
import { Unfetched } from "../parts/Unfetched";
import type { Action, EntrantRow } from "../protocol";
import { botLevel } from "../state/bots";
import { text } from "../text/hosting";
import { text as shell } from "../text/shell";
import { Dialog } from "./Dialog";
import { type Managing, useManaging } from "./useManaging";

export function EntrantDialog({ entrant: row, close }: { entrant: EntrantRow; close: () => void }) {
  const { event, following } = useScene();
  const { entrant, name, bot, seed, status } = row;
  const [changes, setChanges] = useState(0);
  const closing = useManaging(close);
  const staying = useManaging(() => setChanges(changes + 1));
  const [typed, setTyped] = useState(name);
  useEffect(() => setTyped(name), [name]);
  const fault = nameProblem(typed);
  const isSame = typed.trim() === name;
  const rename = () =>
    fault || isSame || closing.act({ kind: "rename", entrant, name: typed.trim() });
  const { page, rows } = following.page.value ?? { page: 0, rows: [] };
  const place = page * ROWS_A_PAGE + rows.findIndex((it) => it.key === row.key) + 1;
  const isIn = status === "playing" && event.phase !== "finished";
  const grave = (label: string, warning: string, action: Action, { askFirst } = closing) => (
    <Button look="small danger" press={() => askFirst(label, warning, action)}>
      {label}
    </Button>
  );
  return (
    <Dialog isMenu title={name} close={close} problem={closing.problem ?? staying.problem}>
      <div class="beside">
        <TextBox
          label={text.entrantName}
          value={typed}
          set={setTyped}
          submit={rename}
          isInvalid={!!fault}
        />
        <Button isOff={!!fault || isSame} press={rename}>
          {text.rename}
        </Button>
        {fault && <Problem words={fault} />}
      </div>
      {/* A change may have replaced the link. */}
      {!bot && <PersonalLink key={changes} entrant={entrant} />}
      {event.phase === "signup" && (
        <div>
          <Field
            label={text.seed}
            value={`${place}`}
            range={{ min: 1, max: event.entrants }}
            commit={(to) => closing.act({ kind: "reorder", entrant, to: Number(to) - 1 })}
          />
          {event.terms.seeding !== "listed" && <small class="aside">{text.seedIs}</small>}
        </div>
      )}
      {isIn && <Substitution row={row} managing={staying} />}
      <div class="actions">
        {seed === null && event.takes_late && (
          <Button look="small primary" press={() => closing.act({ kind: "admit", entrant })}>
            {text.admit}
          </Button>
        )}
        {!bot && grave(text.reissue, text.reissueIs(name), { kind: "reissue", entrant }, staying)}
        {isIn &&
          seed === null &&
          grave(text.remove, text.removeIs(name), { kind: "withdraw", entrant })}
        {isIn &&
          seed !== null &&
          grave(text.withdraw, text.withdrawIs(name), { kind: "withdraw", entrant })}
        {seed !== null &&
          status !== "disqualified" &&
          grave(text.disqualify, text.disqualifyIs(name), { kind: "disqualify", entrant })}
      </div>
      {closing.question}
      {staying.question}
    </Dialog>
  );
}

function Substitution({ row, managing }: { row: EntrantRow; managing: Managing }) {
  const [typed, setTyped] = useState("");
  const ask = (name: string, level?: number) =>
    managing.askFirst(text.substitute, text.substituteIs(row.name, name), {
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
        <Button isOff={!!nameProblem(typed)} press={byName}>
          {text.substitute}
        </Button>
      </div>
      <Button look="small" press={() => ask(text.standIn, botLevel.value)}>
        {text.byBot}
      </Button>
    </details>
  );
}

function PersonalLink({ entrant }: { entrant: number }) {
  const { event } = useScene();
  const { answer, retry } = useAnswer({ type: "list_links" }, "links");
  if (answer?.type === "error")
    return <Unfetched hasFailed retry={retry} failure={text.linkNotLoaded} />;
  const key = answer?.links.find((link) => link.entrant === entrant)?.key;
  return (
    <ShareLink
      label={text.personalLink}
      link={key ? publicLink(`/event/${event.id}#${key}`) : ""}
      cover={key ? undefined : shell.loading}
    />
  );
}
