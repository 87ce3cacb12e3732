// Rules version 1, written from docs/fairness.md and docs/rules.md without the engine's code.
// It reads one case a line as JSON, and prints each again with its `answer`:
//
//   node tests/engine/rules_v1.mjs < tests/engine/pinned_v1.jsonl
//
// A grid is a list of rows. A cell holds a colour, a pattern or a tile's number, or null if empty.

import { createHash } from "node:crypto";
import { readFileSync, realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";

const SYMBOLS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const range = (length) => [...Array(length).keys()];
const blank = (rows, columns) => range(rows).map(() => Array(columns).fill(null));
const cellsOf = (grid) => grid.flatMap((row, r) => row.map((_, c) => [r, c]));
const occupied = (grid) => cellsOf(grid).filter(([r, c]) => grid[r][c] !== null);
const tilesOf = (grid) => grid.flat().filter((tile) => tile !== null);
const transposed = (grid) => grid[0].map((_, c) => grid.map((row) => row[c]));
const writeRow = (row) => row.map((tile) => SYMBOLS[tile] ?? ".").join("");
const write = (grid) => grid.map(writeRow).join(" ");

/** The items on the shape's occupied cells, in reading order. */
function layOut(items, shape) {
  let next = 0;
  return shape.map((row) => row.map((cell) => (cell === null ? null : items[next++])));
}

// Streams and the commitment

const sha256 = (text) => createHash("sha256").update(text, "utf8").digest();

class Stream {
  constructor(seed, purpose) {
    Object.assign(this, { seed, purpose, wordsTaken: 0 });
  }

  word() {
    const index = this.wordsTaken++;
    const block = sha256(`${this.purpose}:${Math.floor(index / 16)}:${this.seed}`);
    return block.readUInt16BE(2 * (index % 16));
  }

  below(k) {
    for (;;) {
      const word = this.word();
      if (word < 65536 - (65536 % k)) return word % k;
    }
  }

  shuffle(list) {
    for (let i = list.length - 1; i >= 1; i--) {
      const j = this.below(i + 1);
      [list[i], list[j]] = [list[j], list[i]];
    }
  }

  pick(list) {
    return list[this.below(list.length)];
  }
}

function withSortedKeys(value) {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]));
}

function commitment(seed, settings) {
  return sha256(`commitment:1:${JSON.stringify(withSortedKeys(settings))}:${seed}`).toString("hex");
}

// Match-3

function cellsInRuns(grid) {
  const found = [];
  grid.forEach((row, r) =>
    row.forEach((colour, c) => {
      if (row[c + 1] === colour && row[c + 2] === colour) {
        found.push([r, c], [r, c + 1], [r, c + 2]);
      }
      if (grid[r + 1]?.[c] === colour && grid[r + 2]?.[c] === colour) {
        found.push([r, c], [r + 1, c], [r + 2, c]);
      }
    }),
  );
  return found;
}

const hasRun = (grid) => cellsInRuns(grid).length > 0;

function swapped(grid, [r, c, y, x]) {
  const copy = grid.map((row) => [...row]);
  [copy[r][c], copy[y][x]] = [copy[y][x], copy[r][c]];
  return copy;
}

function firstSwap(grid) {
  return cellsOf(grid)
    .flatMap(([r, c]) => [[r, c, r, c + 1], [r, c, r + 1, c]])
    .find((swap) => grid[swap[2]]?.[swap[3]] !== undefined && hasRun(swapped(grid, swap)));
}

function dealMatch3({ rows, columns, colours }, stream) {
  for (;;) {
    const grid = blank(rows, columns);
    for (const [r, c] of cellsOf(grid)) {
      const endsRun = (colour) =>
        (grid[r][c - 1] === colour && grid[r][c - 2] === colour) ||
        (grid[r - 1]?.[c] === colour && grid[r - 2]?.[c] === colour);
      do grid[r][c] = stream.below(colours);
      while (endsRun(grid[r][c]));
    }
    if (firstSwap(grid)) return grid;
  }
}

function reshuffleMatch3(grid, rules, stream) {
  const tiles = tilesOf(grid);
  for (let tries = 0; tries < 100; tries++) {
    stream.shuffle(tiles);
    const shuffled = layOut(tiles, grid);
    if (!hasRun(shuffled) && firstSwap(shuffled)) return shuffled;
  }
  return dealMatch3(rules, stream);
}

function cascade(grid, colours, refills) {
  while (hasRun(grid)) {
    for (const [r, c] of cellsInRuns(grid)) grid[r][c] = null;
    const columns = transposed(grid).map((column, c) => {
      const tiles = tilesOf(column);
      while (tiles.length < column.length) tiles.unshift(refills[c].below(colours));
      return tiles;
    });
    grid = transposed(columns);
  }
  return grid;
}

/** Deal, then make the first legal swap in reading order, `turns` times. */
function playMatch3({ seed, rules, turns }) {
  const refills = range(rules.columns).map((c) => new Stream(seed, `refill/${c}`));
  let grid = dealMatch3(rules, new Stream(seed, "deal"));
  const board = write(grid);
  let reshuffles = 0;
  for (let turn = 0; turn < turns; turn++) {
    grid = cascade(swapped(grid, firstSwap(grid)), rules.colours, refills);
    if (!firstSwap(grid)) {
      grid = reshuffleMatch3(grid, rules, new Stream(seed, `reshuffle/${reshuffles++}`));
    }
  }
  return { board, end: write(grid), reshuffles };
}

/** Deal, then reshuffle twice. Play alone almost never sticks on a board that needs new tiles. */
function forceReshuffles({ seed, rules }) {
  let grid = dealMatch3(rules, new Stream(seed, "deal"));
  const boards = [write(grid)];
  for (const n of [0, 1]) {
    grid = reshuffleMatch3(grid, rules, new Stream(seed, `reshuffle/${n}`));
    boards.push(write(grid));
  }
  return boards;
}

// Link

function namedMaps() {
  const file = new URL("../../engine/tilerace_engine/link/maps.py", import.meta.url);
  const drawings = readFileSync(file, "utf8").matchAll(/"(\w+)": """([#.\s]+)"""/g);
  return Object.fromEntries([...drawings].map(([, name, drawing]) => [name, drawing.trim()]));
}

function shapeOf({ map, rows, columns }, seed) {
  const maps = namedMaps();
  if (map === "any") map = new Stream(seed, "map").pick(Object.keys(maps).sort());
  if (map === "full") return range(rows).map(() => Array(columns).fill(0));
  const drawing = (maps[map] ?? map).split(/\s+/);
  return drawing.map((row) => [...row].map((symbol) => (symbol === "#" ? 0 : null)));
}

const gapsOf = (line) => line.filter((cell) => cell === null);
const toStart = (line) => [...tilesOf(line), ...gapsOf(line)];
const toEnd = (line) => [...gapsOf(line), ...tilesOf(line)];
const byHalves = (first, second) => (line) => {
  const middle = Math.floor(line.length / 2);
  return [...first(line.slice(0, middle)), ...second(line.slice(middle))];
};
const inRows = (slide) => (grid) => grid.map(slide);
const inColumns = (slide) => (grid) => transposed(transposed(grid).map(slide));

const GRAVITY = {
  none: (grid) => grid,
  down: inColumns(toEnd),
  up: inColumns(toStart),
  left: inRows(toStart),
  right: inRows(toEnd),
  "vertical-in": inColumns(byHalves(toEnd, toStart)),
  "vertical-out": inColumns(byHalves(toStart, toEnd)),
  "horizontal-in": inRows(byHalves(toEnd, toStart)),
  "horizontal-out": inRows(byHalves(toStart, toEnd)),
};

function cellOf(grid, tile) {
  const r = grid.findIndex((row) => row.includes(tile));
  return [r, grid[r].indexOf(tile)];
}

/** In a grid of tile numbers, those that at most three straight segments join to `tile`. */
function joinedTo(grid, tile, around) {
  const ring = around ? 1 : 0;
  const within = (index, length) => index >= -ring && index < length + ring;
  const joined = new Set();
  const seen = new Set();
  let corners = [cellOf(grid, tile)];
  for (let segment = 0; segment < 3; segment++) {
    const reached = [];
    for (const [row, column] of corners) {
      for (const [down, right] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
        let [r, c] = [row + down, column + right];
        for (; within(r, grid.length) && within(c, grid[0].length); r += down, c += right) {
          const met = grid[r]?.[c] ?? null;
          if (met !== null) {
            joined.add(met);
            break;
          }
          const key = 100 * r + c;
          if (!seen.has(key)) reached.push([r, c]);
          seen.add(key);
        }
      }
    }
    corners = reached;
  }
  return [...joined].filter((other) => other !== tile).sort((a, b) => a - b);
}

/** Steps 3 to 5 of the deal. */
function dealLink(shape, patterns, { gravity, around }, stream) {
  stream.shuffle(patterns);
  let remaining = range(patterns.length);
  let grid = layOut(remaining, shape);
  const solution = [];
  let exchanges = 0;

  function sweep() {
    for (const a of [...remaining]) {
      if (!remaining.includes(a)) continue;
      const b = joinedTo(grid, a, around).find((t) => t > a && patterns[t] === patterns[a]);
      if (b === undefined) continue;
      solution.push([...cellOf(grid, a), ...cellOf(grid, b)]);
      remaining = remaining.filter((tile) => tile !== a && tile !== b);
      grid = GRAVITY[gravity](grid.map((row) => row.map((t) => (t === a || t === b ? null : t))));
    }
  }

  function exchange() {
    let a;
    do a = stream.pick(remaining);
    while (joinedTo(grid, a, around).length === 0);
    const b = stream.pick(joinedTo(grid, a, around));
    const c = stream.pick(remaining.filter((tile) => tile !== a && patterns[tile] === patterns[a]));
    [patterns[b], patterns[c]] = [patterns[c], patterns[b]];
    exchanges++;
  }

  while (remaining.length > 0) {
    const before = remaining.length;
    sweep();
    if (remaining.length === before) exchange();
  }
  return { grid: layOut(patterns, shape), solution, exchanges };
}

/** Every legal pair, in reading order. */
function legalPairs(grid, around) {
  const cells = occupied(grid);
  const patterns = tilesOf(grid);
  const numbers = layOut(range(cells.length), grid);
  return range(cells.length).flatMap((a) =>
    joinedTo(numbers, a, around)
      .filter((b) => b > a && patterns[b] === patterns[a])
      .map((b) => [cells[a], cells[b]]),
  );
}

/** Deal, then take the last legal pair `turns` times, which strays from the solution. */
function playLink({ seed, rules, turns }) {
  const shape = GRAVITY[rules.gravity](shapeOf(rules, seed));
  const patterns = tilesOf(shape).map((_, i) => Math.floor(i / 2) % rules.patterns);
  let { grid, solution, exchanges } = dealLink(shape, patterns, rules, new Stream(seed, "deal"));
  const board = write(grid);
  let reshuffles = 0;
  for (let turn = 0; turn < turns; turn++) {
    for (const [r, c] of legalPairs(grid, rules.around).at(-1)) grid[r][c] = null;
    grid = GRAVITY[rules.gravity](grid);
    if (tilesOf(grid).length > 0 && legalPairs(grid, rules.around).length === 0) {
      const stream = new Stream(seed, `reshuffle/${reshuffles++}`);
      grid = dealLink(grid, tilesOf(grid), rules, stream).grid;
    }
  }
  const digest = sha256(solution.flat().join(" ")).toString("hex").slice(0, 16);
  return { board, solution: digest, exchanges, end: write(grid), reshuffles };
}

// The cases

const MATCH3 = { game: "match3", rows: 8, columns: 8, colours: 5, target: 1000, moves: 20 };
const LINK = { game: "link", map: "full", gravity: "none", around: false };
const PRESETS = {
  blitz: { ...MATCH3, mode: "blitz", seconds: 60 },
  sprint: { ...MATCH3, mode: "sprint", seconds: 180 },
  moves: { ...MATCH3, mode: "moves", seconds: 180 },
  classic: { ...LINK, rows: 10, columns: 20, patterns: 10, seconds: 300 },
  qq: { ...LINK, rows: 10, columns: 18, patterns: 30, seconds: 240, map: "any" },
  quick: { ...LINK, rows: 8, columns: 6, patterns: 12, seconds: 90 },
};
const RACE = { seats: 2, first_to: 1, hints: 0, paced: true };

const QUESTIONS = {
  commitment: ({ seed, rules }) => commitment(seed, { ...RACE, rules }),
  match3: playMatch3,
  reshuffle: forceReshuffles,
  link: playLink,
};

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  for (const line of readFileSync(0, "utf8").trim().split("\n")) {
    const asked = JSON.parse(line);
    const rules = { ...PRESETS[asked.preset], ...asked.changes };
    console.log(JSON.stringify({ ...asked, answer: QUESTIONS[asked.ask]({ ...asked, rules }) }));
  }
}

// Later versions build on these.
export { cellsOf, dealMatch3, firstSwap, layOut, range, Stream, transposed };
