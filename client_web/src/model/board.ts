import type { Cell, Layout, Step } from "../protocol";

export interface Tile {
  readonly id: number;
  readonly kind: string;
  readonly row: number;
  readonly column: number;
}

/** A board holds no rules: it applies the steps that the server sends. */
export interface Board {
  readonly rows: number;
  readonly columns: number;
  readonly tiles: readonly Tile[];
}

export function boardFrom(layout: Layout): Board {
  const tiles = layout.rows
    .flatMap((line, row) => [...line].map((kind, column) => ({ kind, row, column })))
    .filter((place) => place.kind !== ".")
    .map((place, index) => ({ ...place, id: layout.ids[index] ?? -1 }));
  // Sorted by id, so that a tile's element keeps its place in the DOM as the tile moves.
  tiles.sort((a, b) => a.id - b.id);
  return { rows: layout.rows.length, columns: layout.rows[0]?.length ?? 0, tiles };
}

export function isOn(tile: Tile, cells: readonly Cell[]): boolean {
  return cells.some(([row, column]) => tile.row === row && tile.column === column);
}

export function cellOf({ row, column }: Tile): Cell {
  return [row, column];
}

export function tileWith(board: Board, id: number | null): Tile | undefined {
  return board.tiles.find((tile) => tile.id === id);
}

export function tileOn(board: Board, [row, column]: Cell): Tile | undefined {
  return board.tiles.find((tile) => tile.row === row && tile.column === column);
}

/** A faster `tileOn`, for many look-ups on one board. */
export function tileLookup(board: Board): (cell: Cell) => Tile | undefined {
  const rows = Array.from({ length: board.rows }, (): Tile[] => []);
  for (const tile of board.tiles) (rows[tile.row] ?? [])[tile.column] = tile;
  return ([row, column]) => rows[row]?.[column];
}

export function areAdjacent(a: Tile, b: Tile): boolean {
  return Math.abs(a.row - b.row) + Math.abs(a.column - b.column) === 1;
}

export function haveSameLayout(a: Board, b: Board): boolean {
  const onA = tileLookup(a);
  const staysPut = (tile: Tile) => onA(cellOf(tile))?.id === tile.id;
  return a.tiles.length === b.tiles.length && b.tiles.every(staysPut);
}

export function clearedBy(step: Step): Cell[] {
  return (step.groups ?? []).flatMap((group) => group.cells);
}

export function afterStep(board: Board, step: Step): Board {
  const cleared = clearedBy(step);
  const moved = new Map(step.moved?.map(([id, row, column]) => [id, { row, column }]));
  const added = (step.added ?? []).map(([id, row, column, kind]) => ({ id, row, column, kind }));
  const filled = added.map((tile): Cell => [tile.row, tile.column]);
  const kept = board.tiles
    .filter((tile) => !isOn(tile, cleared))
    .map((tile) => (moved.has(tile.id) ? { ...tile, ...moved.get(tile.id) } : tile))
    .filter((tile) => !isOn(tile, filled));
  return { ...board, tiles: [...kept, ...added] };
}
