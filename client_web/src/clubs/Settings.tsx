import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { showNotice } from "../browser/notice";
import { router } from "../browser/router";
import { Button } from "../components/buttons";
import { ConfirmButton } from "../components/ConfirmButton";
import { ErrorMessage, Switch, TextBox } from "../components/fields";
import { PageLayout } from "../components/PageLayout";
import { ShareLink } from "../components/sharing";
import { text } from "../i18n/clubs";
import { text as hosting } from "../i18n/hosting";
import { text as termsText } from "../i18n/terms";
import { publicLink } from "../net/links";
import { newRef } from "../net/refs";
import type { ClubSettings, ErrorCode } from "../protocol";
import { HostingKeyField, hostingRefusal } from "../tournaments/host/fields";
import { isBlank } from "../tournaments/host/validation";
import { codeOf } from "../tournaments/model/requestQueue";
import { askServer, useRequest } from "../tournaments/requests";
import { useClub, useClubActions } from "./context";
import { clubRefusal } from "./labels";

const NEW_CLUB: ClubSettings = { name: "", listed: false, open: true, generated_names: false };

/** `tournaments/startup.ts` goes to the new club. */
export function NewClubPage() {
  // One ref for the whole form, so that trying again makes no second club.
  const [ref] = useState(newRef);
  const [key, setKey] = useState("");
  const create = (settings: ClubSettings) =>
    askServer(
      { type: "create_club", ref, settings, hosting_key: key || undefined },
      "club_found",
    ).then(codeOf);
  return (
    <PageLayout title={text.found} class="column narrow">
      <h1>{text.found}</h1>
      <p class="muted">{text.pitch}</p>
      <SettingsForm saved={NEW_CLUB} label={text.create} save={create}>
        <HostingKeyField value={key} set={setKey} />
      </SettingsForm>
    </PageLayout>
  );
}

export function Settings() {
  const { club, manage } = useClub();
  const { act } = useClubActions();
  const remove = () => act({ kind: "delete" }, () => router.go("/events", "replaceState"));
  const save = async (settings: ClubSettings) => {
    const code = await manage({ kind: "edit", settings });
    if (!code) showNotice(text.saved);
    return code;
  };
  return (
    <>
      <SettingsForm saved={club.settings} label={termsText.save} save={save}>
        {club.settings.listed && !club.public && <p class="warning">{text.notListed}</p>}
      </SettingsForm>
      <section class="card" aria-label={hosting.coHosts}>
        <h2>{hosting.coHosts}</h2>
        <p class="muted">{hosting.coHostsAre}</p>
        <ShareLink
          label={hosting.hostLink}
          link={publicLink(`/club/${club.id}#${club.host_key}`)}
          cover="••••••"
        />
        <div class="actions">
          <ConfirmButton
            variant="small"
            warning={text.revokeIs}
            act={() => act({ kind: "revoke_hosts" })}
          >
            {hosting.revoke}
          </ConfirmButton>
        </div>
      </section>
      <div class="actions">
        <ConfirmButton
          variant="small"
          warning={text.replaceCodeIs}
          act={() => act({ kind: "replace_code" })}
        >
          {text.replaceCode}
        </ConfirmButton>
        <ConfirmButton variant="small danger" warning={text.deleteIs} act={remove}>
          {text.delete}
        </ConfirmButton>
      </div>
    </>
  );
}

interface FormProps {
  saved: ClubSettings;
  label: string;
  save: (settings: ClubSettings) => Promise<ErrorCode | null>;
  children: ComponentChildren;
}

function SettingsForm({ saved, label, save, children }: FormProps) {
  // Holds only the fields changed here, so that another host's changes are kept.
  const [changes, setChanges] = useState<Partial<ClubSettings>>({});
  const [hasTried, setTried] = useState(false);
  const { run, isBusy, problem } = useRequest("in place", hostingRefusal(clubRefusal));
  const [sent, setSent] = useState<typeof changes | null>(null);
  // Saved changes go once the club has been fetched again, or the old values would flash.
  useEffect(() => {
    if (changes === sent) setChanges({});
  }, [saved]);
  const settings = { ...saved, ...changes };
  const submit = async () => {
    setTried(true);
    if (isBlank(settings.name) || !(await run(() => save(settings)))) return;
    setSent(changes);
  };
  const toggle = (name: Exclude<keyof ClubSettings, "name">, words: string, note?: string) => (
    <Switch
      label={words}
      note={note}
      isOn={settings[name]}
      set={(isOn) => setChanges({ ...changes, [name]: isOn })}
    />
  );
  const words = hasTried && isBlank(settings.name) ? text.needsName : problem;
  return (
    <div class="card">
      <TextBox
        label={text.name}
        value={settings.name}
        set={(name) => setChanges({ ...changes, name })}
        submit={submit}
        maxLength={80}
        placeholder={text.nameExample}
      />
      {toggle("listed", text.listed, text.listedIs)}
      {toggle("open", text.open)}
      {toggle("generated_names", text.generated, saved.name && text.generatedIs)}
      {children}
      {words && <ErrorMessage words={words} />}
      <div class="actions">
        <Button variant="primary" isDisabled={isBusy} press={submit}>
          {label}
        </Button>
      </div>
    </div>
  );
}
