import { Select } from "../parts/Select";
import type { Roster, RosterColumn, RosterWarning } from "../protocol";
import { text as events } from "../text/event";
import { text } from "../text/roster";

const NAMES_SHOWN = 200;
const ENCODINGS: Record<string, string> = {
  "utf-8": "UTF-8",
  gb18030: "GBK / GB18030",
  big5: "Big5",
  "windows-1252": "Windows-1252",
  "utf-16le": "UTF-16 LE",
  "utf-16be": "UTF-16 BE",
};

export interface Reading {
  column?: number;
  encoding?: string;
}

interface Props {
  roster: Roster;
  isFile: boolean;
  isBusy: boolean;
  readAgain: (reading: Reading) => void;
}

export function RosterPreview({ roster, isFile, isBusy, readAgain }: Props) {
  const { names, columns, column, encoding, encodings, warnings } = roster;
  const choices = Object.keys(ENCODINGS).filter((it) => it === encoding || encodings.includes(it));
  return (
    <>
      <fieldset class="form-row wide" disabled={isBusy}>
        {columns.length > 1 && (
          <Select
            label={text.column}
            value={column}
            options={columns.map((each, index) => [index, columnName(each, index)] as const)}
            set={(column) => readAgain({ column, encoding: encoding ?? undefined })}
          />
        )}
        {isFile && encoding && choices.length > 1 && (
          <Select
            label={text.encoding}
            value={encoding}
            options={choices.map((each) => [each, ENCODINGS[each] ?? each] as const)}
            set={(encoding) => readAgain({ column, encoding })}
          />
        )}
      </fieldset>
      {warnings.map((warning) => (
        <p key={warning.code} class="warning">
          {warningText(warning)}
        </p>
      ))}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it */}
      <ol class="roster" tabIndex={0} aria-label={events.entrants(names.length)}>
        {names.slice(0, NAMES_SHOWN).map((name, index) => (
          <li key={index}>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ol>
      {names.length > NAMES_SHOWN && (
        <p class="aside">{events.andMore(names.length - NAMES_SHOWN)}</p>
      )}
    </>
  );
}

function columnName({ heading, samples, kind }: RosterColumn, index: number): string {
  const name = heading ?? (kind === "single" ? text.columnNumber(index + 1) : text.columns[kind]);
  return `${name} (${samples.slice(0, 2).join(", ")})`;
}

function warningText(warning: RosterWarning): string {
  if (!("count" in warning)) return text.doubts[warning.code];
  const { code, count, examples } = warning;
  return (
    text.warnings[code](count) + examples.join(text.comma) + (count > examples.length ? "…" : "")
  );
}
