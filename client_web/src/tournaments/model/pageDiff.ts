import type { Row, TournamentChanged, TournamentSnapshot } from "../../protocol";

/** The page after a change, the same page if the change is old, or null if one was missed. */
export function applyPageDiff(
  page: TournamentSnapshot,
  change: TournamentChanged,
): TournamentSnapshot | null {
  const ahead = change.epoch === page.epoch ? change.version - page.version : null;
  if (ahead === null ? change.epoch < page.epoch : ahead < 1) return page;
  if (ahead !== 1) return null;
  const known = new Map([...page.rows, ...change.rows].map((row) => [row.key, row]));
  const isSame = !change.order && change.rows.length === 0;
  const rows = isSame
    ? page.rows
    : (change.order ?? [...known.keys()]).flatMap((key) => known.get(key) ?? []);
  const { version, pages } = change;
  return { ...page, version, pages, rows, event: change.event ?? page.event };
}

export function rowsOf<Sort extends Row["row"]>(
  page: TournamentSnapshot,
  sort: Sort,
): Extract<Row, { row: Sort }>[] {
  return page.rows.filter((row): row is Extract<Row, { row: Sort }> => row.row === sort);
}
