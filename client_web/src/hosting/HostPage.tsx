import { useState } from "preact/hooks";
import { router } from "../browser/router";
import { useTimeout } from "../browser/timers";
import { NO_ROWS } from "../events/model/following";
import { usePage, useScene } from "../events/scene";
import { refusalText } from "../events/useErrand";
import { session } from "../net/session";
import { useMessages } from "../net/useMessages";
import { Button } from "../parts/Button";
import { Frame } from "../parts/Frame";
import { PageLink } from "../parts/PageLink";
import { Problem } from "../parts/Problem";
import { TextBox } from "../parts/TextBox";
import { Unfetched } from "../parts/Unfetched";
import type { ErrorCode, Rules, Terms } from "../protocol";
import { text as events } from "../text/event";
import { text as shell } from "../text/shell";
import { text } from "../text/terms";
import { termsProblem } from "./problems";
import { TermsForm } from "./TermsForm";
import { useManaging } from "./useManaging";

const PATIENCE_MS = 10_000;

function usualTerms(rules: Rules): Terms {
  return {
    name: "",
    rules,
    format: { kind: "single" },
    first_to: 1,
    last_first_to: null,
    starts_at: null,
    public: false,
    open: true,
    check_in: false,
    seeding: "rating",
    wait_s: 120,
    delay_s: 10,
  };
}

export function HostPage() {
  const welcome = session.welcome.value;
  const [changes, setChanges] = useState<Partial<Terms>>({});
  const [key, setKey] = useState("");
  const [hasTried, setTried] = useState(false);
  const { create, isBusy, refusal } = useCreating();
  const [offer] = Object.values(welcome?.catalogue.games ?? {});
  const rules = offer?.presets[offer.quick];
  const terms = rules && { ...usualTerms(rules), ...changes };
  const submit = () => {
    setTried(true);
    if (terms && !termsProblem(terms, changes)) create(terms, key);
  };
  const refused = refusal && (refusal === "bad_key" ? text.wrongKey : refusalText(refusal));
  const problem = (hasTried && terms && termsProblem(terms, changes)) || refused;
  return (
    <Frame title={events.host} class="column narrow">
      <h1>{events.host}</h1>
      {terms ? (
        <TermsForm terms={terms} change={(more) => setChanges((last) => ({ ...last, ...more }))}>
          {welcome?.hosting_needs_key && (
            <TextBox label={text.hostingKey} value={key} set={setKey} maxLength={200} isSecret />
          )}
          {problem && <Problem words={problem} />}
          <Button look="primary large" isOff={isBusy} press={submit}>
            {text.create}
          </Button>
        </TermsForm>
      ) : (
        <Unfetched hasFailed={false} retry={() => session.line.connect()} />
      )}
    </Frame>
  );
}

/** It is never sent again unasked, which could make two events. `event_found` leads to the new one. */
function useCreating() {
  const [isBusy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<ErrorCode | null>(null);
  const fail = (code: ErrorCode) => {
    setBusy(false);
    setRefusal(code);
    return true;
  };
  useMessages((message) => isBusy && message.type === "error" && fail(message.code));
  const patienceMs = session.line.open.value ? PATIENCE_MS : 0;
  useTimeout(isBusy ? patienceMs : null, () => fail("unavailable"));
  const create = (terms: Terms, key: string) => {
    setBusy(true);
    setRefusal(null);
    session.send({ type: "create_event", terms, hosting_key: key || undefined });
  };
  return { create, isBusy, refusal };
}

export function EditPage() {
  const { event, following } = useScene();
  const home = `/event/${event.id}`;
  const { act, problem, isBusy } = useManaging(() => router.go(home, "replaceState"));
  // Only what was changed here, so that another host's changes stay.
  const [changes, setChanges] = useState<Partial<Terms>>({});
  usePage(following, NO_ROWS);
  const terms = { ...event.terms, ...changes };
  const fault = termsProblem(terms, changes, following.now());
  const words = fault ?? problem;
  return (
    <Frame title={text.editing} class="column narrow">
      <h1>{text.editing}</h1>
      <TermsForm
        terms={terms}
        change={(more) => setChanges((last) => ({ ...last, ...more }))}
        entrants={event.entrants}
        hasStarted={event.phase !== "signup"}
      >
        {words && <Problem words={words} />}
        <div class="actions">
          <Button
            look="primary"
            isOff={isBusy || !!fault}
            press={() => act({ kind: "edit", terms })}
          >
            {text.save}
          </Button>
          <PageLink to={home} class="button" how="replaceState">
            {shell.cancel}
          </PageLink>
        </div>
      </TermsForm>
    </Frame>
  );
}
