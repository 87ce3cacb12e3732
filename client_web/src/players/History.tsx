import { useRef, useState } from "preact/hooks";
import { Button, PageLink } from "../components/buttons";
import { LoadStatus } from "../components/loading";
import { MatchRows } from "../components/MatchRows";
import { Avatar } from "../components/player";
import { text as historyText } from "../i18n/history";
import { text } from "../i18n/players";
import { useJson } from "../net/useJson";
import type { HistoryPage, Rivalry } from "../protocol";

const RIVALS_AT_FIRST = 5;

export function History({ id }: { id: string }) {
  /** The `before` of each page after the first, up to the one that is shown. */
  const [trail, setTrail] = useState<number[]>(history.state?.trail ?? []);
  const query = trail.length > 0 ? `?before=${trail[trail.length - 1]}` : "";
  const { data, failure, retry } = useJson<HistoryPage>(`/api/players/${id}/matches${query}`);
  // The last page stays while the next loads, so that the buttons keep their place and focus.
  const shown = useRef(data);
  shown.current = data ?? shown.current;
  const [page, before] = [shown.current, data?.before];
  const section = useRef<HTMLElement>(null);
  const turn = (to: number[]) => {
    setTrail(to);
    // Back then returns to the same rows.
    history.replaceState({ ...history.state, trail: to }, "");
    section.current?.scrollIntoView();
  };
  return (
    <section class="card" aria-label={historyText.history} ref={section}>
      <header class="spread">
        <h2>{historyText.history}</h2>
        {page && page.total > 0 && <span class="muted">{text.matches(page.total)}</span>}
      </header>
      {!page || failure ? (
        <LoadStatus hasFailed={failure !== null} retry={retry} />
      ) : page.matches.length > 0 ? (
        <MatchRows matches={page.matches} />
      ) : (
        <p class="muted">{text.noMatches}</p>
      )}
      {(trail.length > 0 || page?.before) && (
        <div class="spread">
          <Button isDisabled={trail.length === 0} press={() => turn(trail.slice(0, -1))}>
            {text.newer}
          </Button>
          <Button isDisabled={!before} press={() => before && turn([...trail, before])}>
            {text.older}
          </Button>
        </div>
      )}
    </section>
  );
}

export function OwnRivalry({ rivalry }: { rivalry: Rivalry }) {
  const title = text.youAgainst(rivalry.rival.name);
  return (
    <section class="card own-rivalry" aria-label={title}>
      <h2>{title}</h2>
      <Tally rivalry={rivalry} />
    </section>
  );
}

export function Rivals({ rivals }: { rivals: Rivalry[] }) {
  const [shown, setShown] = useState(RIVALS_AT_FIRST);
  return (
    <section class="card" aria-label={text.rivals}>
      <h2>{text.rivals}</h2>
      <ol class="rows">
        {rivals.slice(0, shown).map((rivalry) => (
          <li key={rivalry.rival.id}>
            <PageLink to={`/player/${rivalry.rival.id}`} class="row">
              <Avatar player={rivalry.rival} />
              <span class="row-text">
                <bdi>{rivalry.rival.name}</bdi>
              </span>
              <Tally rivalry={rivalry} />
            </PageLink>
          </li>
        ))}
      </ol>
      {shown < rivals.length && (
        <Button press={() => setShown(rivals.length)}>{text.showMore}</Button>
      )}
    </section>
  );
}

function Tally({ rivalry }: { rivalry: Rivalry }) {
  return (
    <span class="rivalry-score">
      {(["won", "lost", "drawn"] as const).map((result) => (
        <span key={result}>
          <small class="muted">{historyText.results[result]}</small> <b>{rivalry[result]}</b>{" "}
        </span>
      ))}
    </span>
  );
}
