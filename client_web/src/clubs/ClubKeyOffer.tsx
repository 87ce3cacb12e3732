import { useEffect } from "preact/hooks";
import { dropOfferedKey } from "../browser/offeredKey";
import { router } from "../browser/router";
import { text } from "../i18n/clubs";
import { text as common } from "../i18n/common";
import type { Fetched } from "../net/useJson";
import type { ClubPage } from "../protocol";
import { OfferPage, offerFor } from "../tournaments/KeyOffer";
import { codeOf } from "../tournaments/model/requestQueue";
import { askServer, useAnswer, useRequest } from "../tournaments/requests";
import { clubRefusal } from "./labels";

const DAY_S = 86_400;

interface Props {
  id: string;
  offered: string;
  fetched: Fetched<ClubPage>;
}

/** Asks only in a browser that is not yet the key's holder, since a link's preview opens it too. */
export function ClubKeyOffer({ id, offered, fetched: { data: club, failure, retry } }: Props) {
  const request = { type: "use_club_key", club: id, key: offered } as const;
  const holder = useAnswer(() => askServer({ ...request, peek: true }, "key_holder"));
  const { isBusy, problem, run } = useRequest("in place", clubRefusal);
  const own = club?.members.find(({ member }) => member === club.member);
  const isTaken = offered === club?.host_key || offered === own?.key;
  useEffect(() => {
    if (!club || !isTaken) return;
    const today = club.coming.find(({ at }) => Math.abs((at ?? club.now) - club.now) < DAY_S);
    dropOfferedKey();
    if (today && offered === own?.key) router.go(`/event/${today.id}`);
  }, [isTaken]);
  const accept = async () =>
    (await run(() => askServer(request, "club_done").then(codeOf))) && retry();
  const answer = isTaken || !(club || failure) ? null : holder.answer;
  const offer = offerFor(answer, {
    retry: holder.retry,
    accept,
    words: text,
    inWords: clubRefusal,
  });
  return (
    <OfferPage {...offer} {...{ problem, isBusy }} owner={club?.settings.name} no={common.cancel} />
  );
}
