// Match-3's powers and ice in rules version 3, written from docs/fairness.md and docs/rules.md.
// It reads one case a line as JSON, and prints each again with its `answer`:
//
//   node tests/engine/match3_v3.mjs < tests/engine/pinned_match3_v3.jsonl
//
// A grid is a list of rows of tiles. A tile has a `colour`, null for a prism, a `power` and `iced`.

import { readFileSync } from "node:fs";
import { cellsOf, dealMatch3, firstSwap, layOut, range, Stream, transposed } from "./rules_v1.mjs";

const POINTS = [10, 15, 20, 30, 40, 70, 100];

const plainTile = (colour) => ({ colour, power: null, iced: false });
const cellOf = (grid, tile) => cellsOf(grid).find(([r, c]) => grid[r][c] === tile);
const ofColour = (grid, colour) => grid.flat().filter((tile) => tile.colour === colour);

function runsOf(grid) {
  const runsIn = (line, power) =>
    line.flatMap(({ colour }, start) => {
      if (colour === null || line[start - 1]?.colour === colour) return [];
      let end = start;
      while (line[end]?.colour === colour) end++;
      return end - start >= 3 ? [{ tiles: line.slice(start, end), power }] : [];
    });
  return [
    ...grid.flatMap((line) => runsIn(line, "row")),
    ...transposed(grid).flatMap((line) => runsIn(line, "column")),
  ];
}

/** Each group's tiles in reading order, and the power that it leaves. */
function groupsOf(grid) {
  let groups = [];
  for (const run of runsOf(grid)) {
    const crosses = (runs) => runs.some(({ tiles }) => tiles.some((t) => run.tiles.includes(t)));
    groups = [...groups.filter((runs) => !crosses(runs)), [run, ...groups.filter(crosses).flat()]];
  }
  return groups.map((runs) => {
    const tiles = grid.flat().filter((tile) => runs.some((run) => run.tiles.includes(tile)));
    if (runs.some((run) => run.tiles.length >= 5)) return { tiles, power: "prism" };
    if (runs.length > 1) return { tiles, power: "bomb" };
    return { tiles, power: tiles.length === 4 ? runs[0].power : null };
  });
}

/** The tiles for which `test` holds, given how many rows and columns they are from `centre`. */
function around(grid, centre, test) {
  const [y, x] = cellOf(grid, centre);
  return grid.flatMap((row, r) => row.filter((_, c) => test(Math.abs(r - y), Math.abs(c - x))));
}

function clearedBy(grid, tile) {
  if (tile.power === "row") return around(grid, tile, (rows) => rows === 0);
  if (tile.power === "column") return around(grid, tile, (_, columns) => columns === 0);
  if (tile.power === "bomb") return around(grid, tile, (rows, columns) => rows < 2 && columns < 2);
  const colours = range(8).map((colour) => ofColour(grid, colour));
  return colours.reduce((most, tiles) => (tiles.length > most.length ? tiles : most));
}

const goTogether = (a, b) => (a.power && b.power) || a.power === "prism" || b.power === "prism";

function combine(grid, [first, second]) {
  const powers = [first.power, second.power];
  first.power = second.power = null;
  const count = (power) => powers.filter((other) => other === power).length;
  if (count("prism") === 2) return grid.flat();
  if (count("prism") === 1) {
    const tiles = ofColour(grid, first.colour ?? second.colour);
    for (const tile of tiles) tile.power ??= powers.find((power) => power !== "prism");
    return [first, second, ...tiles];
  }
  if (count("bomb") === 2) return around(grid, first, (rows, columns) => rows < 3 && columns < 3);
  return around(grid, first, (rows, columns) => Math.min(rows, columns) <= count("bomb"));
}

function step(game, swapped = []) {
  const { grid, rules, refills } = game;
  const groups = groupsOf(grid);
  const cleared = new Set(groups.flatMap(({ tiles }) => tiles));
  const inGroups = cleared.size;
  if (swapped.length > 0 && goTogether(...swapped)) {
    game.combinations++;
    for (const tile of combine(grid, swapped)) cleared.add(tile);
  }
  for (const tile of cleared) {
    if (tile.power) for (const other of clearedBy(grid, tile)) cleared.add(other);
  }
  game.score += 5 * (cleared.size - inGroups);
  for (const { tiles, power } of groups) {
    game.score += POINTS[tiles.length - 3] ?? 150 + 50 * (tiles.length - 10);
    const replaced = swapped.find((tile) => tiles.includes(tile)) ?? tiles.at(-1);
    const [r, c] = cellOf(grid, replaced);
    if (power) grid[r][c] = { ...plainTile(power === "prism" ? null : replaced.colour), power };
  }
  const columns = transposed(grid).map((column, c) => {
    const tiles = column.filter((tile) => !cleared.has(tile));
    while (tiles.length < column.length) tiles.unshift(plainTile(refills[c].below(rules.colours)));
    return tiles;
  });
  game.grid = transposed(columns);
}

const exchanged = (grid, [a, b]) =>
  grid.map((row) => row.map((t) => (t === a ? b : t === b ? a : t)));

/** Each legal swap as its two tiles, in reading order. */
function legalSwaps(grid) {
  return cellsOf(grid)
    .flatMap(([r, c]) => [grid[r][c + 1], grid[r + 1]?.[c]].map((other) => [grid[r][c], other]))
    .filter(([a, b]) => b && !a.iced && !b.iced)
    .filter((pair) => goTogether(...pair) || runsOf(exchanged(grid, pair)).length > 0);
}

const isPlayable = (grid) => runsOf(grid).length === 0 && legalSwaps(grid).length > 0;

function reshuffleIfStuck(game) {
  const { grid, rules, seed } = game;
  if (isPlayable(grid)) return;
  const stream = new Stream(seed, `reshuffle/${game.reshuffles++}`);
  let tiles = grid.flat();
  for (let tries = 0; tries < 100; tries++) {
    stream.shuffle(tiles);
    game.grid = layOut(tiles, grid);
    if (isPlayable(game.grid)) return;
  }
  game.deals++;
  tiles = grid.flat();
  do {
    const colours = dealMatch3(rules, stream);
    stream.shuffle(tiles);
    const [r, c, y, x] = firstSwap(colours);
    const [a, b] = tiles.filter((tile) => !tile.iced);
    const others = tiles.filter((tile) => tile !== a && tile !== b);
    game.grid = colours.map((line, row) =>
      line.map((colour, column) => {
        const old = row === r && column === c ? a : row === y && column === x ? b : others.shift();
        return { ...old, colour: old.power === "prism" ? null : colour };
      }),
    );
  } while (!isPlayable(game.grid));
}

function freeze(game, count) {
  const tiles = game.grid.flat();
  for (let left = count; left > 0 && tiles.filter((tile) => !tile.iced).length > 2; ) {
    const tile = game.ice.pick(tiles);
    if (!tile.iced) left--;
    tile.iced = true;
  }
}

/** On turn `n`, from 0, make legal swap `n` modulo their number, and then land `ice`. */
function play({ seed, rules, turns, ice }) {
  const game = {
    ...{ seed, rules, score: 0, combinations: 0, reshuffles: 0, deals: 0 },
    grid: dealMatch3(rules, new Stream(seed, "deal")).map((row) => row.map(plainTile)),
    refills: range(rules.columns).map((c) => new Stream(seed, `refill/${c}`)),
    ice: new Stream(seed, "ice"),
  };
  for (const turn of range(turns)) {
    const swaps = legalSwaps(game.grid);
    const swapped = swaps[turn % swaps.length];
    game.grid = exchanged(game.grid, swapped);
    step(game, swapped);
    while (runsOf(game.grid).length > 0) step(game);
    reshuffleIfStuck(game);
    freeze(game, ice);
    reshuffleIfStuck(game);
  }
  const { grid, score, combinations, reshuffles, deals } = game;
  const write = (symbol) => grid.map((row) => row.map(symbol).join("")).join(" ");
  return {
    end: write(({ colour }) => (colour === null ? "@" : colour + 1)),
    powers: write(({ power }) => power?.[0] ?? "."),
    iced: write(({ iced }) => (iced ? "#" : ".")),
    ...{ score, combinations, reshuffles, deals },
  };
}

for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const asked = JSON.parse(line);
  console.log(JSON.stringify({ ...asked, answer: play(asked) }));
}
