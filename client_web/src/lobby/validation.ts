import { definitionOf } from "../games";
import { oddTiles } from "../games/link";
import { text } from "../i18n/lobby";
import { isLarge } from "../model/replica";
import type { Rules, Settings } from "../protocol";

const MOST = { rows: 20, columns: 30 };

export function withRule(rules: Rules, name: string, value: unknown): Rules {
  if (name === "battle" && value) return { ...rules, powers: true, battle: true };
  // A drawn map may leave an odd size, which cannot be changed until the map is a full one again.
  const isOdd = name === "map" && value === "full" && (rules.rows * rules.columns) % 2 === 1;
  return { ...rules, columns: rules.columns + Number(isOdd), [name]: value };
}

/** The fewest seats that make two teams and leave nobody out. */
export function seatsForTeams(seats: number): number {
  return Math.max(4, seats + (seats % 2));
}

/** Checks combinations of settings, for which the server would answer only `bad_settings`. */
export function settingsProblem(settings: Settings, seated: number): string | null {
  const { rules, seats, teams } = settings;
  if (seats < seated) return text.seated(seated);
  if (isLarge(settings) && rules.battle) return text.battleIsSmall;
  if (isLarge(settings) && teams) return text.teamSeats;
  if (isLarge(settings) && settings.first_to > 1) return text.seriesIsSmall;
  if (teams && seats !== seatsForTeams(seats)) return text.teamSeats;
  if (rules.battle && seats < 2) return text.battleSeats;
  return rulesProblem(rules);
}

export function rulesProblem(rules: Rules): string | null {
  if (rules.battle && !rules.powers) return text.battlePowers;
  return definitionOf(rules.game).conflict(rules);
}

/** Explains why the server refused a map. The server reads more forms, so this never blocks one. */
export function mapProblem(drawing: string): string | null {
  const lines = drawing
    .normalize("NFKC")
    .replaceAll("。", ".")
    .split("\n")
    .map((line, index) => ({
      number: index + 1,
      line,
      cells: [...line.replace(/[\s,;、"'[\]]/g, "")],
    }))
    .filter(({ cells }) => cells.length > 0);
  const hasNoughts = /o/i.test(drawing) && /[#x1*@]/i.test(drawing);
  for (const { number, line, cells } of lines) {
    const strange = cells.find(
      (cell) => !/[#xo1*@.0_-]/i.test(cell) || (hasNoughts && /o/i.test(cell)),
    );
    if (strange) return text.strangeCell(number, strange);
    if (/^[# ]+$/.test(line) && /^ +#|# {2,}#|## #/.test(line))
      return text.strangeCell(number, " ");
  }
  const alike = (width: number) => lines.filter(({ cells }) => cells.length === width).length;
  const [usual] = [...lines].sort((a, b) => alike(b.cells.length) - alike(a.cells.length));
  const tiles = drawing.normalize("NFKC").match(/[#xo1*@]/gi)?.length ?? 0;
  if (!usual || tiles === 0) return text.noTiles;
  const width = usual.cells.length;
  const odd = lines.find(({ cells }) => cells.length !== width);
  if (odd) return text.ragged(odd.number, odd.cells.length, usual.number, width);
  if (lines.length > MOST.rows || width > MOST.columns) {
    return text.bigMap(`${lines.length} × ${width}`, `${MOST.rows} × ${MOST.columns}`);
  }
  return tiles % 2 ? oddTiles(tiles) : null;
}
