import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { copy } from "../../browser/dom";
import { showNotice } from "../../browser/notice";
import { Button, PageLink } from "../../components/buttons";
import { Select } from "../../components/fields";
import { LoadStatus } from "../../components/loading";
import { PageLayout } from "../../components/PageLayout";
import { OnlyLocalWarning, QrCode } from "../../components/sharing";
import { text as common } from "../../i18n/common";
import { text } from "../../i18n/hosting";
import { publicLink } from "../../net/links";
import { usePage, useTournament } from "../context";
import { NO_ROWS } from "../model/subscription";
import { useAnswer } from "../requests";
import "./host.css";
import "./link-sheet.css";

/** Twenty-five sheets of paper. Thousands of codes at once would stall the page. */
const AT_ONCE = 300;

export function LinkSheet() {
  const { tournament, subscription } = useTournament();
  usePage(subscription, NO_ROWS);
  const { answer, retry } = useAnswer(() => subscription.ask({ type: "list_links" }, "links"));
  const links = answer?.type === "links" ? answer.links : null;
  const home = `/event/${tournament.id}`;
  return (
    <LinkCards
      owner={tournament.terms.name}
      back={[home, text.backToTournament]}
      links={links?.map(({ name, key }) => ({ name, address: publicLink(`${home}#${key}`) }))}
      club={tournament.club}
    >
      {!links && <LoadStatus hasFailed={answer !== null} retry={retry} />}
    </LinkCards>
  );
}

export function ToClubLinks({ club }: { club: string }) {
  return (
    <p>
      {text.membersUseClub} <PageLink to={`/club/${club}/links`}>{text.clubLinks}</PageLink>
    </p>
  );
}

interface Link {
  name: string;
  address: string;
}

interface LinkCardsProps {
  /** The name of the tournament or the club. */
  owner: string;
  back: [path: string, label: string];
  links?: Link[];
  /** Of the tournament. Its members use the club's links, so `links` has only visitors. */
  club?: string | null;
  children?: ComponentChildren;
}

export function LinkCards({ owner, back, links, club, children }: LinkCardsProps) {
  const [first, setFirst] = useState(0);
  const all = links ?? [];
  const put = async (words: string) =>
    showNotice((await copy(words)) ? common.copied : common.notCopied);
  // Pasted into a spreadsheet, a name such as =1+1 must stay text.
  const lineOf = (link: Link) => `${link.name.replace(/^[=+\-@"]/, "'$&")}\t${link.address}`;
  const starts = all.flatMap((_, index) => (index % AT_ONCE ? [] : index));
  return (
    <PageLayout title={`${text.links} · ${owner}`} class="column link-sheet">
      <header class="column">
        <div class="spread">
          <h1>{text.links}</h1>
          <PageLink to={back[0]} class="button small">
            {back[1]}
          </PageLink>
        </div>
        {club && <ToClubLinks club={club} />}
        {club && all.length > 0 && <h2>{text.visitorsLinks}</h2>}
        {all.length > 0 && <p class="muted">{text.linksAre}</p>}
        {!club && links?.length === 0 && <p class="muted">{text.noLinks}</p>}
        <OnlyLocalWarning />
        {all.length > 0 && (
          <div class="actions">
            <Button variant="primary" press={() => print()}>
              {text.print}
            </Button>
            <Button press={() => put(all.map(lineOf).join("\n"))}>{text.copyAll}</Button>
          </div>
        )}
        {starts.length > 1 && (
          <Select
            label={text.shown}
            value={first}
            options={starts.map(
              (at) => [at, `${at + 1}–${Math.min(all.length, at + AT_ONCE)}`] as const,
            )}
            set={setFirst}
          />
        )}
      </header>
      {children}
      <ul class="link-cards">
        {all.slice(first, first + AT_ONCE).map((link) => (
          <li key={link.address}>
            <b>
              <bdi>{link.name}</bdi>
            </b>
            <QrCode link={link.address} label={text.codeOf(link.name)} />
            <small>{owner}</small>
            <code>{link.address}</code>
            <Button
              variant="small"
              label={text.copyLinkOf(link.name)}
              press={() => put(link.address)}
            >
              {common.copy}
            </Button>
          </li>
        ))}
      </ul>
    </PageLayout>
  );
}
