import { useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { ErrorMessage, Switch } from "../../components/fields";
import { LoadStatus } from "../../components/loading";
import { PageLayout } from "../../components/PageLayout";
import { text as common } from "../../i18n/common";
import { errors } from "../../i18n/errors";
import { text } from "../../i18n/terms";
import { text as tournamentText } from "../../i18n/tournament";
import { newRef } from "../../net/refs";
import { session } from "../../net/session";
import type { ClubPage, TournamentView } from "../../protocol";
import { useSubscription } from "../context";
import { nextStart } from "../model/nextStart";
import { codeOf } from "../model/requestQueue";
import { askServer, refusalText, useRequest } from "../requests";
import { HostingKeyField, hostingRefusal } from "./fields";
import { TermsForm } from "./TermsForm";
import { DELAY_S, type DraftTerms, termsProblem } from "./validation";

/** Null until the server has said which games it has. */
export function defaultTerms(changes: Partial<DraftTerms>): DraftTerms | null {
  const [offer] = Object.values(session.welcome.value?.catalogue.games ?? {});
  const rules = offer?.presets[offer.quick];
  if (!rules) return null;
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
    delay_s: DELAY_S,
    ...changes,
  };
}

/** `/host/ID` runs that tournament again. */
export function HostPage({ parts: [earlier] }: { parts: string[] }) {
  return earlier ? <RunAgain key={earlier} id={earlier} /> : <NewTournament />;
}

function RunAgain({ id }: { id: string }) {
  const subscription = useSubscription(id);
  const tournament = subscription?.tournament.value;
  if (tournament) return <NewTournament earlier={tournament} />;
  return (
    <PageLayout title={tournamentText.again} class="column narrow">
      <h1>{tournamentText.again}</h1>
      <p role="status">{subscription?.isGone.value ? errors.no_such_event : common.loading}</p>
    </PageLayout>
  );
}

function termsAfter({ terms }: TournamentView): DraftTerms {
  return { ...terms, starts_at: terms.starts_at && nextStart(terms.starts_at, Date.now() / 1000) };
}

interface NewTournamentProps {
  earlier?: TournamentView;
  club?: ClubPage;
  defaults?: Partial<DraftTerms>;
}

export function NewTournament({ earlier, club, defaults }: NewTournamentProps) {
  const title = earlier ? tournamentText.again : tournamentText.host;
  const [changes, setChanges] = useState<Partial<DraftTerms>>(earlier ? termsAfter(earlier) : {});
  const [copiesList, setCopiesList] = useState(true);
  // The club may be gone, or this host may not be one of its own.
  const [staysInClub, setStaysInClub] = useState(true);
  const [key, setKey] = useState("");
  const [hasTried, setTried] = useState(false);
  // One ref for the whole form, so that trying again with the same terms opens no second one.
  const [ref] = useState(newRef);
  const { run, isBusy, problem: refusal } = useRequest("in place", hostingRefusal(refusalText));
  const terms = defaultTerms({ ...defaults, ...changes });
  const submit = () => {
    setTried(true);
    if (!terms || termsProblem(terms, changes)) return;
    const request = {
      type: "create_event",
      ref,
      terms,
      hosting_key: key || undefined,
      list_from: copiesList ? earlier?.id : undefined,
      club: club?.id ?? ((staysInClub && earlier?.club) || undefined),
    } as const;
    // `startup.ts` goes to the new tournament.
    void run(() => askServer(request, "event_found").then(codeOf));
  };
  const problem = (hasTried && terms && termsProblem(terms, changes)) || refusal;
  return (
    <PageLayout title={title} class="column narrow">
      <h1>{title}</h1>
      {club && <p class="muted">{text.forClub(club.settings.name)}</p>}
      {terms ? (
        <TermsForm
          terms={terms}
          change={(more) => setChanges((last) => ({ ...last, ...more }))}
          entrants={club?.members.length ?? earlier?.entrants}
        >
          {earlier && (
            <Switch
              label={text.copyList}
              note={text.copyListIs}
              isOn={copiesList}
              set={setCopiesList}
            />
          )}
          {earlier?.club && <Switch label={text.inClub} isOn={staysInClub} set={setStaysInClub} />}
          <HostingKeyField value={key} set={setKey} />
          {problem && <ErrorMessage words={problem} />}
          <Button variant="primary large" isDisabled={isBusy} press={submit}>
            {text.create}
          </Button>
        </TermsForm>
      ) : (
        <LoadStatus hasFailed={false} retry={() => session.socket.connect()} />
      )}
    </PageLayout>
  );
}
