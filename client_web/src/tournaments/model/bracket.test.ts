import { expect, test } from "vitest";
import type { MatchRow } from "../../protocol";
import { CARD, layOutBracket, roundInPlay, roundsOf } from "./bracket";

/** Single elimination with a match for third place, played up to a round. */
function bracket(depth: number, playedRounds = 0): MatchRow[] {
  const match = (key: string, section: string, round: number, position: number, after: number) => ({
    key,
    section,
    round,
    position,
    state: after < playedRounds ? "done" : "pending",
    feeds: [1, 0].map((side) => ({
      kind: section === "third" ? "loser" : "winner",
      fixture: `W${after}-${2 * position - side}`,
    })),
  });
  const all = [match("T", "third", 1, 1, depth - 1), match("F1", "final", 1, 1, depth - 1)];
  for (let round = 1; round < depth; round++) {
    for (let position = 1; position <= 2 ** (depth - round); position++) {
      all.push(match(`W${round}-${position}`, "winners", round, position, round - 1));
    }
  }
  return all as unknown as MatchRow[];
}

test.each([2, 3, 8])(
  "in %i rounds no cards overlap, and each is midway between its feeders",
  (depth) => {
    const { cards, links, height } = layOutBracket(roundsOf(bracket(depth)));
    expect(links).toHaveLength(2 ** depth - 2);
    for (const card of cards) {
      const near = cards.filter(({ x, y }) => x === card.x && Math.abs(y - card.y) < CARD.height);
      expect(near).toHaveLength(1);
      expect(card.y + CARD.height / 2).toBeLessThanOrEqual(height);
      const [upper, lower] = links.filter(({ to }) => to === card).map(({ from }) => from.y);
      if (upper && lower) expect(card.y).toBeCloseTo((upper + lower) / 2);
    }
  },
);

test("a large bracket opens at the round in play, and a finished one at its last eight matches", () => {
  const opensAt = (played: number) => roundInPlay(roundsOf(bracket(8, played)), 8);
  expect([0, 2, 6, 8].map(opensAt)).toEqual([0, 2, 4, 4]);
});
