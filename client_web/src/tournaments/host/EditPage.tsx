import { useState } from "preact/hooks";
import { router } from "../../browser/router";
import { Button, PageLink } from "../../components/buttons";
import { ErrorMessage } from "../../components/fields";
import { PageLayout } from "../../components/PageLayout";
import { text as common } from "../../i18n/common";
import { text } from "../../i18n/terms";
import type { ErrorCode } from "../../protocol";
import { usePage, useTournament } from "../context";
import { NO_ROWS } from "../model/subscription";
import { useRequest } from "../requests";
import { TermsForm, type TermsFormProps } from "./TermsForm";
import { type DraftTerms, termsProblem } from "./validation";

export function EditPage() {
  const { tournament, subscription } = useTournament();
  usePage(subscription, NO_ROWS);
  return (
    <TermsEditor
      title={text.editing}
      home={`/event/${tournament.id}`}
      saved={tournament.terms}
      save={(terms) => subscription.manage({ kind: "edit", terms })}
      now={subscription.now()}
      entrants={tournament.entrants}
      hasStarted={tournament.phase !== "signup"}
    />
  );
}

interface Props extends Partial<Omit<TermsFormProps, "terms" | "change">> {
  title: string;
  /** Where Save and Cancel lead. */
  home: string;
  saved: DraftTerms;
  save: (terms: DraftTerms) => Promise<ErrorCode | null>;
  inWords?: (code: ErrorCode) => string;
  /** What is wrong with the fields in `start`. */
  startProblem?: string | null;
  now?: number;
}

/** The page that changes a tournament's terms, or those of a club's weekly one. */
export function TermsEditor(props: Props) {
  const { title, home, saved, save, inWords, startProblem, now, children, ...form } = props;
  // Holds only the fields changed here, so that another host's changes are kept.
  const [changes, setChanges] = useState<Partial<DraftTerms>>({});
  const { run, isBusy, problem: refusal } = useRequest("in place", inWords);
  const terms = { ...saved, ...changes };
  const invalid = termsProblem(terms, changes, now) ?? startProblem;
  const problem = invalid ?? refusal;
  const submit = async () => {
    if (await run(() => save(terms))) router.go(home, "replaceState");
  };
  return (
    <PageLayout title={title} class="column narrow">
      <h1>{title}</h1>
      <TermsForm
        {...form}
        terms={terms}
        change={(more) => setChanges((last) => ({ ...last, ...more }))}
      >
        {children}
        {problem && <ErrorMessage words={problem} />}
        <div class="actions">
          <Button variant="primary" isDisabled={isBusy || !!invalid} press={submit}>
            {text.save}
          </Button>
          <PageLink to={home} class="button" how="replaceState">
            {common.cancel}
          </PageLink>
        </div>
      </TermsForm>
    </PageLayout>
  );
}
