import { useEffect, useState } from "preact/hooks";
import { dropOfferedKey } from "../browser/offeredKey";
import { Button } from "../components/buttons";
import { ErrorMessage } from "../components/fields";
import { StatusPage } from "../components/StatusPage";
import { text as common } from "../i18n/common";
import { text } from "../i18n/entrant";
import type { ErrorCode, You } from "../protocol";
import { guest } from "../state/guest";
import { useTournament } from "./context";
import type { Answer } from "./model/requestQueue";
import { refusalText, useAnswer, useRequest } from "./requests";

interface Offer {
  title: string;
  detail?: string;
  yes?: { label: string; variant?: string; press: () => unknown };
}

/** Asks before using a link's key, because a chat's link preview opens the link too. */
export function KeyOffer({ offered }: { offered: string }) {
  const { tournament, you, subscription } = useTournament();
  const request = { type: "use_key", key: offered } as const;
  const { answer, retry } = useAnswer(() =>
    subscription.ask({ ...request, peek: true }, "key_holder"),
  );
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
      const code = await subscription.change(request, isTaken);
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
  const holder = answer?.type === "key_holder" && answer.name;
  const offer: Offer =
    isSomeoneElse && holder && you?.entrant
      ? {
          title: text.alreadyAs(you.entrant.name),
          detail: text.notMeIs(holder),
          yes: { label: text.notMe, variant: "danger", press: startAsNewGuest },
        }
      : offerFor(answer, { retry, accept, words: text, inWords: refusalText });
  return (
    <OfferPage
      {...offer}
      owner={tournament.terms.name}
      problem={problem}
      isBusy={isBusy || isResetting}
      no={you?.entrant || you?.host ? common.cancel : text.justWatch}
    />
  );
}

interface Choices {
  retry: () => void;
  accept: () => unknown;
  words: Pick<typeof text, "becomeHostIs" | "playAsIs">;
  inWords: (code: ErrorCode) => string;
}

/** What a tournament's or a club's link offers, by the server's answer to whose key it is. */
export function offerFor(answer: Answer<"key_holder"> | null, choices: Choices): Offer {
  const { retry, accept: press, words, inWords } = choices;
  if (!answer) return { title: common.loading };
  if (answer.type === "error") {
    const isFinal = answer.code === "bad_key" || answer.code === "no_such_club";
    return {
      title: inWords(answer.code),
      yes: isFinal ? undefined : { label: common.tryAgain, press: retry },
    };
  }
  return answer.name === null
    ? {
        title: text.becomeHost,
        detail: words.becomeHostIs,
        yes: { label: text.acceptHosting, press },
      }
    : {
        title: text.playAs(answer.name),
        detail: words.playAsIs,
        yes: { label: text.thatIsMe, press },
      };
}

interface OfferPageProps extends Offer {
  /** The name of the tournament or the club. */
  owner?: string;
  problem: string | null;
  isBusy: boolean;
  no: string;
}

export function OfferPage({ title, detail, yes, owner, problem, isBusy, no }: OfferPageProps) {
  const actions = (
    <>
      {yes && (
        <Button variant={yes.variant ?? "primary"} isDisabled={isBusy} press={yes.press}>
          {yes.label}
        </Button>
      )}
      <Button press={dropOfferedKey}>{no}</Button>
    </>
  );
  return (
    <StatusPage title={title} subject={owner} detail={detail} actions={actions}>
      {problem && <ErrorMessage words={problem} />}
    </StatusPage>
  );
}
