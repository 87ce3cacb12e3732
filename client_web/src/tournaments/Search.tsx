/** Finds an entrant by name, and opens the page of the current tab that shows them. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isEnter } from "../browser/dom";
import { useThrottled } from "../browser/hooks";
import { router } from "../browser/router";
import { text as common } from "../i18n/common";
import { text } from "../i18n/tournament";
import type { FoundRow, TournamentSnapshot } from "../protocol";
import { soughtEntrant, useTournament } from "./context";
import { rowsOf } from "./model/pageDiff";
import { pathOf, type Tab } from "./model/tabs";
import { EntrantName } from "./views/EntrantName";

const LONGEST_VIEW = 24;
const TYPING_MS = 250;

const viewFor = (typed: string) => [...`find:${typed.trim()}`].slice(0, LONGEST_VIEW).join("");

/** While its `view` is set, that is the page to follow in place of the tab's. */
export function useSearch(tab: Tab | undefined) {
  const { tournament, subscription } = useTournament();
  const [typed, setTyped] = useState("");
  const [step, setStep] = useState<"choose first" | "show" | null>(null);
  const asked = useThrottled(typed.trim(), TYPING_MS);
  const view = typed.trim() && asked ? viewFor(asked) : null;
  const page = subscription.page.value;
  const choose = ({ entrant, pages }: FoundRow) => {
    // A heat's card names only its first three.
    const here = tab?.views.find((it) => it in pages && !it.startsWith("heat:"));
    const own = tournament.format.kind === "heats" ? "standings" : `entrant:${entrant}`;
    const target = here ?? ("standings" in pages ? own : "entrants");
    soughtEntrant.value = entrant;
    router.rewrite(pathOf(tournament.id, target, pages[target]), "pushState");
    setTyped("");
    setStep("show");
  };
  useLayoutEffect(() => {
    if (!page) return;
    if (step === "choose first" && page.view === viewFor(typed)) {
      const [first] = rowsOf(page, "found");
      if (first) choose(first);
      else setStep(null);
    } else if (step === "show" && !page.view.startsWith("find:")) {
      const row = [...document.querySelectorAll<HTMLElement>("[data-sought]")].pop();
      row?.focus({ preventScroll: true });
      row?.scrollIntoView({ block: "center", inline: "center" });
      setStep(null);
    }
  }, [step, page]);
  useEffect(() => setTyped(""), [tab?.name]);
  useEffect(
    () => () => {
      soughtEntrant.value = undefined;
    },
    [],
  );
  const type = (words: string) => {
    setTyped(words);
    setStep(null);
  };
  return { typed, view, type, choose, chooseFirst: () => setStep("choose first") };
}

type Search = ReturnType<typeof useSearch>;

export function SearchBox({ search }: { search: Search }) {
  return (
    <div class="field find-name">
      <input
        type="search"
        aria-label={text.find.label}
        placeholder={text.find.label}
        autocomplete="off"
        spellcheck={false}
        enterKeyHint="go"
        value={search.typed}
        onInput={(event) => search.type(event.currentTarget.value)}
        onKeyDown={(event) => isEnter(event) && search.chooseFirst()}
      />
    </div>
  );
}

export function SearchResults({
  search,
  page,
}: {
  search: Search;
  page: TournamentSnapshot | null;
}) {
  // The last answer stays while the next is fetched, so that the list does not blink.
  const known = useRef(page);
  known.current = page ?? known.current;
  if (!known.current) return <p class="empty muted">{common.loading}</p>;
  const rows = rowsOf(known.current, "found");
  const count = rows.length > 0 ? text.find.count(rows.length) : text.find.none;
  return (
    <div class="card found-names">
      <p class="muted" role="status">
        {known.current.pages > 1 ? text.find.more : count}
      </p>
      {rows.map((row) => (
        <button key={row.key} type="button" onClick={() => search.choose(row)}>
          <EntrantName name={row.name} />
          {row.status !== "playing" && <small class="tag">{text.statuses[row.status]}</small>}
          {row.rank !== null && <small class="muted">#{row.rank}</small>}
        </button>
      ))}
    </div>
  );
}
