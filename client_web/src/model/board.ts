import type { Cell, Layout, Step } from "../protocol";

export interface Tile {
  readonly id: number;
  readonly kind: string;
  readonly row: number;
  readonly column: number;
  readonly power?: string;
  readonly iced?: boolean;
}

/** A board holds no rules: it applies the steps that the server sends. */
export interface Board {
  readonly rows: number;
  readonly columns: number;
  readonly tiles: readonly Tile[];
  /** The ids of the pair that a compass shows. */
  readonly shown?: readonly number[];
}

export function boardFrom(layout: Layout): Board {
  const [powers, iced] = [new Map(layout.powers), new Set(layout.iced)];
  const tiles = layout.rows
    .flatMap((line, row) => [...line].map((kind, column) => ({ kind, row, column })))
    .filter((place) => place.kind !== ".")
    .map((place, index): Tile => {
      const id = layout.ids[index] ?? -1;
      return { ...place, id, power: powers.get(id), iced: iced.has(id) || undefined };
    });
  // Sorted by id, as the steps keep it, so that a snapshot gives the board that they would.
  tiles.sort((a, b) => a.id - b.id);
  return {
    rows: layout.rows.length,
    columns: layout.rows[0]?.length ?? 0,
    tiles,
    shown: layout.shown,
  };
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
  const isSame = (tile: Tile) => {
    const other = onA(cellOf(tile));
    return other?.id === tile.id && other.power === tile.power && other.iced === tile.iced;
  };
  const haveSameShown = String(a.shown ?? []) === String(b.shown ?? []);
  return a.tiles.length === b.tiles.length && haveSameShown && b.tiles.every(isSame);
}

export function clearedBy(step: Step): Cell[] {
  return (step.groups ?? []).flatMap((group) => group.cells);
}

export function afterStep(board: Board, step: Step): Board {
  const cleared = clearedBy(step);
  const moved = new Map(step.moved?.map(([id, row, column]) => [id, { row, column }]));
  const kept = board.tiles.filter((tile) => !isOn(tile, cleared));
  const shifted = withNewTiles(kept, step.made).map((tile) =>
    moved.has(tile.id) ? { ...tile, ...moved.get(tile.id) } : tile,
  );
  const tiles = withNewTiles(shifted, step.added).map((tile) => {
    if (step.thawed?.includes(tile.id)) return { ...tile, iced: undefined };
    return step.iced?.includes(tile.id) ? { ...tile, iced: true } : tile;
  });
  return { ...board, tiles, shown: step.shown ?? (step.groups ? undefined : board.shown) };
}

/** A new tile replaces any that stands on its cell. */
function withNewTiles(tiles: Tile[], entries: Step["added"] | Step["made"]): Tile[] {
  if (!entries) return tiles;
  const fresh = entries.map(([id, row, column, kind, power]) => ({ id, row, column, kind, power }));
  const filled = fresh.map(cellOf);
  return [...tiles.filter((tile) => !isOn(tile, filled)), ...fresh];
}
