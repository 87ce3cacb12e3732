import { useState } from "preact/hooks";
import { router } from "../browser/router";
import { Button, PageLink } from "../components/buttons";
import { ErrorMessage, Select, TextBox, upTo } from "../components/fields";
import { PageLayout } from "../components/PageLayout";
import { text } from "../i18n/clubs";
import { text as common } from "../i18n/common";
import { text as termsText } from "../i18n/terms";
import { session } from "../net/session";
import { defaultTerms } from "../tournaments/host/HostPage";
import { TermsForm } from "../tournaments/host/TermsForm";
import { type DraftTerms, termsProblem } from "../tournaments/host/validation";
import { useRequest } from "../tournaments/requests";
import { hostingRefusal, weekdayName } from "./labels";
import { useClub } from "./requests";

/** The whole club is on the list, so those who are absent must be left out at the start. */
export const CLUB_TERMS: Partial<DraftTerms> = {
  format: { kind: "heats" },
  delay_s: 0,
  check_in: true,
  open: false,
};

interface When {
  weekday: number;
  /** NaN while the time is half typed. */
  minute: number;
  zone: string;
}

export function WeeklyPage() {
  const { club, manage } = useClub();
  const { weekly } = club;
  const home = `/club/${club.id}`;
  const [changes, setChanges] = useState<Partial<DraftTerms>>({});
  const [when, setWhen] = useState<When>({
    weekday: weekly?.weekday ?? 4,
    minute: weekly?.minute ?? 15 * 60,
    zone: weekly?.zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  });
  const [key, setKey] = useState("");
  const { run, isBusy, problem } = useRequest("in place", hostingRefusal);
  const first = defaultTerms({ ...CLUB_TERMS, name: club.settings.name });
  if (!first) return null;
  const terms = { ...(weekly?.terms ?? first), ...changes };
  const invalid = termsProblem(terms, {}) ?? (Number.isNaN(when.minute) ? text.needsTime : null);
  const isMoved = (["weekday", "minute", "zone"] as const).some((it) => when[it] !== weekly?.[it]);
  const save = async () => {
    const action = { kind: "repeat", terms, ...when, hosting_key: key || undefined } as const;
    if (await run(() => manage(action))) router.go(home, "replaceState");
  };
  const words = invalid ?? problem;
  return (
    <PageLayout title={text.repeat} class="column narrow">
      <h1>{text.repeat}</h1>
      <TermsForm
        terms={terms}
        change={(more) => setChanges((last) => ({ ...last, ...more }))}
        entrants={club.members.length}
        start={<WhenFields when={when} set={setWhen} />}
      >
        <p class="muted">
          {!weekly ? text.weeklyIs : isMoved ? text.replacesNext : text.keepsNext}
        </p>
        {session.welcome.value?.hosting_needs_key && (
          <TextBox label={termsText.hostingKey} value={key} set={setKey} maxLength={200} isSecret />
        )}
        {words && <ErrorMessage words={words} />}
        <div class="actions">
          <Button variant="primary" isDisabled={isBusy || !!invalid} press={save}>
            {termsText.save}
          </Button>
          <PageLink to={home} class="button" how="replaceState">
            {common.cancel}
          </PageLink>
        </div>
      </TermsForm>
    </PageLayout>
  );
}

function WhenFields({ when, set }: { when: When; set: (when: When) => void }) {
  // A half-typed time has no value, and writing that back would wipe the box.
  const [typed, setTyped] = useState(new Date(60_000 * when.minute).toISOString().slice(11, 16));
  const zones = [...new Set([when.zone, ...Intl.supportedValuesOf("timeZone")])].sort();
  return (
    <div class="form-row">
      <Select
        label={text.weekday}
        value={when.weekday}
        options={upTo(6, 0).map(([day]) => [day, weekdayName(day)] as const)}
        set={(weekday) => set({ ...when, weekday })}
      />
      <label class="field">
        <span>{text.time}</span>
        <input
          type="time"
          value={typed}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
            set({ ...when, minute: Math.floor(currentTarget.valueAsNumber / 60_000) });
          }}
        />
      </label>
      <Select
        label={text.zone}
        value={when.zone}
        options={zones.map((zone) => [zone, zone.replaceAll("_", " ")] as const)}
        set={(zone) => set({ ...when, zone })}
      />
    </div>
  );
}
