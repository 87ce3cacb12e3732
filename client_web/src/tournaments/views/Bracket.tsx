import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { Select } from "../../components/fields";
import { text } from "../../i18n/tournament";
import type { MatchRow, TournamentView } from "../../protocol";
import { soughtEntrant, useTournament } from "../context";
import { CARD, layOutBracket, roundInPlay, roundsOf } from "../model/bracket";
import { roundName } from "../model/labels";
import { isPlayedBy, MatchCard } from "./matches";

/** A bracket with at most this many first-round matches is always shown whole. */
const FEW_MATCHES = 8;

export function Bracket({ matches }: { matches: MatchRow[] }) {
  const { tournament, me } = useTournament();
  const rounds = roundsOf(matches);
  const isNarrow = innerWidth < 640;
  const lastRoundOf = (entrant: number | undefined) =>
    rounds.map((round) => round.some((it) => isPlayedBy(it, entrant))).lastIndexOf(true);
  const [first, setFirst] = useState(() => {
    const sought = lastRoundOf(soughtEntrant.peek());
    return sought < 0 ? roundInPlay(rounds, isNarrow ? 2 : FEW_MATCHES) : sought;
  });
  const [searches, setSearches] = useState(0);
  const frame = useRef<HTMLElement>(null);
  const ownRound = lastRoundOf(me);
  useLayoutEffect(() => {
    const own = [...(frame.current?.querySelectorAll(".own") ?? [])].pop();
    if (searches) own?.scrollIntoView({ block: "center", inline: "center" });
  }, [searches]);
  const findMe = () => {
    setFirst(ownRound);
    setSearches(searches + 1);
  };
  const isLarge = (rounds[0]?.length ?? 0) > (isNarrow ? 2 : FEW_MATCHES);
  return (
    <>
      {isLarge && (
        <div class="pager">
          {ownRound >= 0 && (
            <Button variant="small" press={findMe}>
              {text.findMe}
            </Button>
          )}
          <Select
            inline
            label={text.showFrom}
            value={first}
            options={rounds.map((round, index) => [index, columnName(round, tournament)] as const)}
            set={setFirst}
          />
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it */}
      <section class="bracket-frame" ref={frame} tabIndex={0} aria-label={text.tabs.bracket}>
        <BracketTree rounds={rounds.slice(isLarge ? Math.min(first, rounds.length - 1) : 0)} />
      </section>
    </>
  );
}

function columnName([first, ...others]: MatchRow[], tournament: TournamentView): string {
  if (!first) return "";
  const isPlain = first.section === "winners" && tournament.format.kind !== "double";
  if (isPlain && others.length === 1) return text.semifinals;
  return isPlain && others.length === 3 ? text.quarterfinals : roundName(first, tournament);
}

export function BracketTree({ rounds }: { rounds: MatchRow[][] }) {
  const { tournament, me } = useTournament();
  const { cards, links, width, height } = layOutBracket(rounds);
  const em = (length: number) => `${length}em`;
  return (
    <div class="bracket" style={{ width: em(width), "--card-width": em(CARD.width) }}>
      <div class="bracket-rounds">
        {rounds.map((round, index) => (
          <p key={index}>
            <b>{columnName(round, tournament)}</b>
            {(round[0]?.first_to ?? 1) > 1 && (
              <small>{text.firstTo(round[0]?.first_to ?? 1)}</small>
            )}
          </p>
        ))}
      </div>
      <div class="bracket-cards" style={{ width: em(width), height: em(height) }}>
        <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
          <path d={links.map(({ path }) => path).join("")} />
          <path
            class="own-path"
            d={links
              .filter(({ from, to }) => isPlayedBy(from.match, me) && isPlayedBy(to.match, me))
              .map(({ path }) => path)
              .join("")}
          />
        </svg>
        {cards.map(({ match, x, y }) => (
          <div
            key={match.key}
            style={{ left: em(x), top: em(y - CARD.height / 2), height: em(CARD.height) }}
          >
            <MatchCard match={match} caption={match.section === "third" ? text.third : match.key} />
          </div>
        ))}
      </div>
    </div>
  );
}
