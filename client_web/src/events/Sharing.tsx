import { publicLink } from "../net/links";
import { PageLink } from "../parts/PageLink";
import { ShareLink } from "../parts/ShareLink";
import { text } from "../text/event";
import { StreamLink } from "../watch/stream/StreamLink";
import { useScene } from "./scene";

export function Sharing() {
  const { id, phase } = useScene().event;
  const files = [
    [text.standingsCsv, `/api/events/${id}/standings.csv`],
    [text.matchesCsv, `/api/events/${id}/matches.csv`],
    [text.json, `/api/events/${id}`],
  ];
  return (
    <section class="card event-sharing" aria-label={text.share}>
      <div class="spread">
        <h2>{text.share}</h2>
        <PageLink to={`/event/${id}/projector`} class="button small">
          {text.projector}
        </PageLink>
      </div>
      <ShareLink label={text.eventLink} link={publicLink(`/event/${id}`)} />
      <details>
        <summary>{text.forStream}</summary>
        <StreamLink path={`/stream/event/${id}`} />
      </details>
      {phase !== "signup" && (
        <p class="event-files">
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
