import { useState } from "preact/hooks";
import { copy } from "../browser/clipboard";
import { tell } from "../browser/notice";
import { NO_ROWS } from "../events/model/following";
import { usePage, useScene } from "../events/scene";
import { useAnswer } from "../events/useAnswer";
import { publicLink } from "../net/links";
import { Button } from "../parts/Button";
import { Frame } from "../parts/Frame";
import { PageLink } from "../parts/PageLink";
import { QrCode } from "../parts/QrCode";
import { Select } from "../parts/Select";
import { OnlyLocalWarning } from "../parts/ShareLink";
import { Unfetched } from "../parts/Unfetched";
import type { PersonalLink } from "../protocol";
import { text } from "../text/hosting";
import { text as shell } from "../text/shell";
import "./hosting.css";
import "./sheet.css";

/** Twenty-five sheets of paper. Thousands of codes at once would stall the page. */
const AT_ONCE = 300;

export function LinkSheet() {
  const { event, following } = useScene();
  const [first, setFirst] = useState(0);
  usePage(following, NO_ROWS);
  const { answer, retry } = useAnswer({ type: "list_links" }, "links");
  const links = answer?.type === "links" ? answer.links : null;
  const all = links ?? [];
  const addressOf = ({ key }: PersonalLink) => publicLink(`/event/${event.id}#${key}`);
  const put = async (words: string) => tell((await copy(words)) ? shell.copied : shell.notCopied);
  // Pasted into a spreadsheet, a name such as =1+1 must stay text.
  const lineOf = (link: PersonalLink) =>
    `${link.name.replace(/^[=+\-@"]/, "'$&")}\t${addressOf(link)}`;
  const starts = all.flatMap((_, index) => (index % AT_ONCE ? [] : index));
  return (
    <Frame title={`${text.links} · ${event.terms.name}`} class="column link-sheet">
      <header class="column">
        <div class="spread">
          <h1>{text.links}</h1>
          <PageLink to={`/event/${event.id}`} class="button small">
            {text.backToEvent}
          </PageLink>
        </div>
        <p class="aside">{links?.length === 0 ? text.noLinks : text.linksAre}</p>
        <OnlyLocalWarning />
        {all.length > 0 && (
          <div class="actions">
            <Button look="primary" press={() => print()}>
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
      {!links && <Unfetched hasFailed={answer !== null} retry={retry} />}
      <ul class="slips">
        {all.slice(first, first + AT_ONCE).map((link) => (
          <li key={link.entrant}>
            <b>
              <bdi>{link.name}</bdi>
            </b>
            <QrCode link={addressOf(link)} label={text.codeOf(link.name)} />
            <small>{event.terms.name}</small>
            <code>{addressOf(link)}</code>
            <Button
              look="small"
              label={text.copyLinkOf(link.name)}
              press={() => put(addressOf(link))}
            >
              {shell.copy}
            </Button>
          </li>
        ))}
      </ul>
    </Frame>
  );
}
