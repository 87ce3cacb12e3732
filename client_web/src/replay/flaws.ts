import type { Refusal } from "../protocol";
import { errors } from "../text/errors";
import { text } from "../text/replay";

type Causes = readonly (readonly [RegExp, (...found: string[]) => string])[];

const UNREADABLE: Causes = [
  [/it is empty/, () => text.file.empty],
  [/upgrade tilerace|rules version/, () => text.file.newer],
  [/truncated/, () => text.file.cutShort],
  [/malformed.*line 1, column 1\)/, () => text.file.notJson],
  [/line (\d+), column (\d+)/, (line, column) => text.file.malformed(line, column)],
  [/browser cannot read/, () => errors.bad_file],
  [/ - at `\$\.(.+)`/, (field) => text.file.badField(field)],
  [/missing required field `(?!format)(.+)`/, (field) => text.file.badField(field)],
  [/^/, () => text.file.notReplay],
];

const FLAWED: Causes = [
  [/commitment/, () => text.flaw.seed],
  [/the board is not/, () => text.flaw.board],
  [/move (\d+) is/, (number) => text.flaw.move(number)],
  [/the scores should/, () => text.flaw.scores],
  [/(places|outcome|wins) should|decided/, () => text.flaw.result],
  [/number of players/, () => text.flaw.players],
  [/resignation/, () => text.flaw.resignation],
  [/credit/, () => text.flaw.credits],
];

/** Why a file was turned down, in the player's language. The server says it in English. */
export function explained({ code, message }: Refusal): string {
  if (code === "too_large") return /moves/.test(message) ? text.file.tooLong : text.file.tooLarge;
  if (code === "bad_file") return causeIn(message, UNREADABLE);
  if (code !== "failed_check") return errors[code] ?? errors.unavailable;
  return text.flaw.found(message.match(/^game (\d+):/)?.[1] ?? null, causeIn(message, FLAWED));
}

function causeIn(message: string, causes: Causes): string {
  for (const [pattern, words] of causes) {
    const found = message.match(pattern);
    if (found) return words(...found.slice(1));
  }
  return message;
}
