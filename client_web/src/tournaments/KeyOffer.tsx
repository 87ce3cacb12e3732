import { useEffect, useState } from "preact/hooks";
import { dropOfferedKey } from "../browser/offeredKey";
import { Button } from "../components/buttons";
import { ErrorMessage } from "../components/fields";
import { PageLayout } from "../components/PageLayout";
import { text as common } from "../i18n/common";
import { text } from "../i18n/entrant";
import type { You } from "../protocol";
import { guest } from "../state/guest";
import { useTournament } from "./context";
import { refusalText, useAnswer, useRequest } from "./requests";

export interface Offer {
  title: string;
  detail?: string;
  yes?: { label: string; variant: string; press: () => unknown };
}

/** Asks before using a link's key, because a chat's link preview opens the link too. */
export function KeyOffer({ offered }: { offered: string }) {
  const { tournament, you, subscription } = useTournament();
  const { answer, retry } = useAnswer({ type: "use_key", key: offered, peek: true }, "key_holder");
  const [isSomeoneElse, setSomeoneElse] = useState(false);
  const [isResetting, setResetting] = useState(false);
  const { isBusy, problem, run } = useRequest("in place");
  const [number] = offered.split("-");
  const isTaken = (you: You) => (number === "host" ? you.host : you.entrant?.key === number);
  useEffect(() => {
    if (answer?.type === "key_holder" && you && isTaken(you)) dropOfferedKey();
  });
  const accept = () =>
    run(async () => {
      const code = await subscription.change({ type: "use_key", key: offered }, isTaken);
      if (code !== "already_entered") return code;
      setSomeoneElse(true);
      return null;
    });
  const startAsNewGuest = () => {
    setResetting(true);
    guest.change(null);
  };
  useEffect(() => {
    if (!isResetting || you?.entrant) return;
    setResetting(false);
    void accept();
  }, [isResetting, you]);
  const offer = (): Offer => {
    const yes = (label: string, press: () => unknown, variant = "primary") => ({
      label,
      press,
      variant,
    });
    if (!answer) return { title: common.loading };
    if (answer.type === "error") {
      const title = refusalText(answer.code);
      return answer.code === "bad_key" ? { title } : { title, yes: yes(common.tryAgain, retry) };
    }
    const { name } = answer;
    if (name === null) {
      return {
        title: text.becomeHost,
        detail: text.becomeHostIs,
        yes: yes(text.acceptHosting, accept),
      };
    }
    if (isSomeoneElse && you?.entrant) {
      const title = text.alreadyAs(you.entrant.name);
      return { title, detail: text.notMeIs(name), yes: yes(text.notMe, startAsNewGuest, "danger") };
    }
    return { title: text.playAs(name), detail: text.playAsIs, yes: yes(text.thatIsMe, accept) };
  };
  return (
    <OfferPage
      {...offer()}
      owner={tournament.terms.name}
      problem={problem}
      isBusy={isBusy || isResetting}
      no={you?.entrant || you?.host ? common.cancel : text.justWatch}
    />
  );
}

interface OfferPageProps extends Offer {
  /** The name of the tournament or the club. */
  owner?: string;
  problem: string | null;
  isBusy: boolean;
  no: string;
}

export function OfferPage({ title, detail, yes, owner, problem, isBusy, no }: OfferPageProps) {
  return (
    <PageLayout title={title} class="status-page">
      <div class="card">
        {owner && <p class="muted">{owner}</p>}
        <h1 aria-live="polite">{title}</h1>
        {detail && <p>{detail}</p>}
        {problem && <ErrorMessage words={problem} />}
        <div class="actions">
          {yes && (
            <Button variant={yes.variant} isDisabled={isBusy} press={yes.press}>
              {yes.label}
            </Button>
          )}
          <Button press={dropOfferedKey}>{no}</Button>
        </div>
      </div>
    </PageLayout>
  );
}
