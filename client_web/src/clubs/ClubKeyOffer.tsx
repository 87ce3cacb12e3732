import { useEffect, useState } from "preact/hooks";
import { dropOfferedKey } from "../browser/offeredKey";
import { router } from "../browser/router";
import { text } from "../i18n/clubs";
import { text as common } from "../i18n/common";
import { text as entrant } from "../i18n/entrant";
import type { Fetched } from "../net/useJson";
import type { ClubPage, Message } from "../protocol";
import { type Offer, OfferPage } from "../tournaments/KeyOffer";
import { useRequest } from "../tournaments/requests";
import { ask, change, clubRefusal } from "./requests";

const DAY_S = 86_400;

interface Props {
  id: string;
  offered: string;
  fetched: Fetched<ClubPage>;
}

/** Asks only in a browser that is not yet the key's holder, since a link's preview opens it too. */
export function ClubKeyOffer({ id, offered, fetched: { data: club, failure, retry } }: Props) {
  const request = { type: "use_club_key", club: id, key: offered } as const;
  const [answer, setAnswer] = useState<Message | null>(null);
  const { isBusy, problem, run } = useRequest("in place", clubRefusal);
  const peek = () => ask({ ...request, peek: true }).then(setAnswer);
  useEffect(() => void peek(), []);
  const own = club?.members.find(({ member }) => member === club.member);
  const isTaken = offered === club?.host_key || offered === own?.key;
  useEffect(() => {
    if (!club || !isTaken) return;
    const today = club.coming.find(({ at }) => Math.abs((at ?? club.now) - club.now) < DAY_S);
    dropOfferedKey();
    if (today && offered === own?.key) router.go(`/event/${today.id}`);
  }, [isTaken]);
  const accept = async () => (await run(() => change(request))) && retry();
  const offer = (): Offer => {
    if (!answer || isTaken || !(club || failure)) return { title: common.loading };
    if (answer.type === "error") {
      const isFinal = answer.code === "bad_key" || answer.code === "no_such_club";
      const yes = { label: common.tryAgain, variant: "primary", press: peek };
      return { title: clubRefusal(answer.code), yes: isFinal ? undefined : yes };
    }
    const name = answer.type === "key_holder" ? answer.name : null;
    const [title, detail, label] =
      name === null
        ? [entrant.becomeHost, text.becomeHostIs, entrant.acceptHosting]
        : [entrant.playAs(name), text.playAsIs, entrant.thatIsMe];
    return { title, detail, yes: { label, variant: "primary", press: accept } };
  };
  const page = { problem, isBusy, owner: club?.settings.name, no: common.cancel };
  return <OfferPage {...offer()} {...page} />;
}
