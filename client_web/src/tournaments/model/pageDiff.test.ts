import { expect, test } from "vitest";
import type { TournamentChanged, TournamentSnapshot } from "../../protocol";
import { applyPageDiff } from "./pageDiff";

const rows = (...names: string[]) => names.map((name) => ({ key: name[0], name }));
const page = { epoch: 2, version: 5, event: "old", rows: rows("Ada", "Bo", "Cy") };
const after = (change: object) =>
  applyPageDiff(
    page as unknown as TournamentSnapshot,
    {
      epoch: 2,
      version: 6,
      event: null,
      rows: [],
      order: null,
      ...change,
    } as unknown as TournamentChanged,
  );

test("a change replaces, adds, drops and orders rows", () => {
  expect(after({ rows: rows("Bob") })).toMatchObject({
    event: "old",
    rows: rows("Ada", "Bob", "Cy"),
  });
  expect(after({ rows: rows("Di"), order: ["D", "A"], event: "new" })).toMatchObject({
    version: 6,
    event: "new",
    rows: rows("Di", "Ada"),
  });
});

test("an old change is dropped, and a gap or a new owner asks for the page again", () => {
  expect(after({ version: 5, rows: rows("Bob") })).toBe(page);
  expect(after({ epoch: 1, version: 9 })).toBe(page);
  expect(after({ version: 7 })).toBeNull();
  expect(after({ epoch: 3, version: 6 })).toBeNull();
});
