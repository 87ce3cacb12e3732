import { useState } from "preact/hooks";
import { useKeptFocus } from "../browser/hooks";
import { Button, PageLink } from "../components/buttons";
import { ErrorMessage, TextBox } from "../components/fields";
import { Icon } from "../components/Icon";
import { PageLayout } from "../components/PageLayout";
import { text } from "../i18n/admin";
import { adminKey, ask, type Failure } from "./api";
import { Case } from "./Case";
import { Finder } from "./Finder";
import { Log } from "./Log";
import { Server } from "./Server";
import "../components/rows.css";
import "./admin.css";

const TABS = ["server", "rooms", "events", "guests", "clubs", "cases", "log"] as const;

/** /admin, /admin/TAB and /admin/cases/ROOM. */
export function AdminPage({ parts: [named, id] }: { parts: string[] }) {
  const tab = TABS.find((each) => each === named) ?? "server";
  const kept = useKeptFocus<HTMLDivElement>();
  return (
    <PageLayout title={`${text.tabs[tab]} · ${text.admin}`} class="admin">
      <div ref={kept} class="column">
        {adminKey.value === null ? <Unlock /> : <Unlocked tab={tab} id={id} />}
      </div>
    </PageLayout>
  );
}

function Unlocked({ tab, id }: { tab: (typeof TABS)[number]; id: string | undefined }) {
  const lock = () => {
    adminKey.value = null;
  };
  return (
    <>
      <header class="spread">
        <h1>{text.admin}</h1>
        <Button variant="small" press={lock}>
          <Icon name="lock" />
          {text.lock}
        </Button>
      </header>
      <nav class="tabs" aria-label={text.parts}>
        {TABS.map((each) => (
          <PageLink
            key={each}
            to={`/admin/${each}`}
            aria-current={each === tab ? "page" : undefined}
          >
            {text.tabs[each]}
          </PageLink>
        ))}
      </nav>
      {tab === "server" ? (
        <Server />
      ) : tab === "log" ? (
        <Log />
      ) : tab === "cases" && id ? (
        <Case key={id} room={id} />
      ) : (
        <Finder key={tab} kind={tab} />
      )}
    </>
  );
}

function Unlock() {
  const [typed, setTyped] = useState("");
  const [failure, setFailure] = useState<Failure | null>(null);
  const unlock = async () => {
    const key = typed.trim();
    setFailure(null);
    const answer = await ask("overview", { key });
    if (answer.failure) setFailure(answer.failure);
    else adminKey.value = key;
  };
  return (
    <section class="card unlock">
      <h1>{text.admin}</h1>
      {!isSecureContext && <p class="warning">{text.notSecure}</p>}
      <div class="beside">
        <TextBox
          label={text.key}
          value={typed}
          set={setTyped}
          submit={unlock}
          isSecret
          isInvalid={failure === "bad_key"}
        />
        <Button variant="primary" press={unlock}>
          {text.unlock}
        </Button>
        {failure && <ErrorMessage words={text.failures[failure]} />}
      </div>
      <p class="field-note">{text.keyIsKept}</p>
    </section>
  );
}
