import { PageLink } from "../components/buttons";
import { ShareLink } from "../components/sharing";
import { text as sharing } from "../i18n/sharing";
import { text } from "../i18n/tournament";
import { text as watch } from "../i18n/watch";
import { publicLink } from "../net/links";
import { StreamLink } from "../watch/stream/StreamLink";
import { useTournament } from "./context";

export function Sharing() {
  const { id, phase, terms } = useTournament().tournament;
  const files = [
    [text.standingsCsv, `/api/events/${id}/standings.csv`],
    [text.matchesCsv, `/api/events/${id}/matches.csv`],
    [text.json, `/api/events/${id}`],
  ];
  const embed = `/event/${id}/embed`;
  return (
    <section class="card tournament-sharing" aria-label={text.share}>
      <div class="spread">
        <h2>{text.share}</h2>
        <PageLink to={`/event/${id}/projector`} class="button small">
          {text.projector}
        </PageLink>
      </div>
      <ShareLink label={text.tournamentLink} link={publicLink(`/event/${id}`)} />
      <details>
        <summary>{text.forStream}</summary>
        <StreamLink path={`/stream/event/${id}`} />
      </details>
      <details>
        <summary>{sharing.forWebsite}</summary>
        <div class="stream-link">
          <ShareLink label={sharing.embedCode} link={frameHtml(publicLink(embed), terms.name)} />
          <p class="muted">
            {sharing.embedNote}{" "}
            <a href={embed} target="_blank" rel="noreferrer">
              {watch.preview}
            </a>
          </p>
        </div>
      </details>
      {phase !== "signup" && (
        <p class="tournament-files">
          <b>{text.results}</b>
          {files.map(([label, path]) => (
            <a key={path} href={path} download>
              {label}
            </a>
          ))}
        </p>
      )}
    </section>
  );
}

/** Other sites' editors parse pasted HTML in their own ways, so all that could be markup is escaped. */
function frameHtml(address: string, name: string): string {
  const title = name.replace(/[&<>"'[\]{}]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const size = 'width="100%" height="560" style="border:0"';
  return `<iframe src="${address}" title="${title}" ${size} loading="lazy"></iframe>`;
}
