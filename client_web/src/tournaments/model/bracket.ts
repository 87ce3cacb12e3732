import type { MatchRow } from "../../protocol";

/** In em, so that a bracket grows with its text. */
export const CARD = { width: 12.5, height: 4.75 };
const GAP = { x: 2, y: 0.75 };

interface Placed {
  match: MatchRow;
  x: number;
  /** The vertical centre of the card. */
  y: number;
}

interface BracketLayout {
  cards: Placed[];
  /** From each match to the one that its winner goes on to. */
  links: { from: Placed; to: Placed; path: string }[];
  width: number;
  height: number;
}

const depthOf = ({ section, round }: MatchRow) =>
  section === "final" || section === "third" ? 100 + round : round;

/** The columns of a bracket. The match for third place shares the final's. */
export function roundsOf(matches: readonly MatchRow[]): MatchRow[][] {
  const isSkippedFinal = (match: MatchRow) => depthOf(match) > 101 && match.state === "skipped";
  const depths = [...new Set(matches.filter((match) => !isSkippedFinal(match)).map(depthOf))];
  const order = (match: MatchRow) => match.position + Number(match.section === "third");
  return depths
    .sort((a, b) => a - b)
    .map((depth) =>
      matches.filter((match) => depthOf(match) === depth).sort((a, b) => order(a) - order(b)),
    );
}

function isOpen({ state }: MatchRow): boolean {
  return state !== "done" && state !== "skipped" && state !== "cancelled";
}

/** The round to show first: the earliest unfinished one, or an earlier one if the rest fits. */
export function roundInPlay(rounds: readonly MatchRow[][], mostMatches: number): number {
  const fitting = rounds.findIndex((round) => round.length <= mostMatches);
  const open = rounds.findIndex((round) => round.some(isOpen));
  return Math.max(0, open < 0 ? fitting : fitting < 0 ? open : Math.min(open, fitting));
}

export function layOutBracket(rounds: readonly MatchRow[][]): BracketLayout {
  const step = CARD.height + GAP.y;
  const inLine = (round: MatchRow[]) => round.filter(({ section }) => section !== "third");
  const span = step * inLine(rounds[0] ?? []).length;
  const cards = rounds.flatMap((round, column) =>
    round.map((match, index) => ({
      match,
      x: column * (CARD.width + GAP.x),
      y:
        match.section === "third"
          ? span / 2 + step + GAP.y
          : ((index + 0.5) * span) / inLine(round).length,
    })),
  );
  const byKey = new Map(cards.map((card) => [card.match.key, card]));
  const links = cards.flatMap((to) =>
    to.match.feeds.flatMap((feed) => {
      const from = feed?.kind === "winner" && byKey.get(feed.fixture);
      if (!from) return [];
      const path = `M${from.x + CARD.width} ${from.y}h${GAP.x / 2}V${to.y}H${to.x}`;
      return { from, to, path };
    }),
  );
  const width = Math.max(0, rounds.length * (CARD.width + GAP.x) - GAP.x);
  return { cards, links, width, height: Math.max(0, ...cards.map(({ y }) => y + step / 2)) };
}
