import { Select } from "../../components/fields";
import { text as common } from "../../i18n/common";
import { text } from "../../i18n/roster";
import { text as tournamentText } from "../../i18n/tournament";
import type { Column, Roster, RosterWarning } from "../../protocol";

const NAMES_SHOWN = 200;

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
  // In an order that a choice does not change, so that the arrow keys reach them all.
  const choices = encoding ? [encoding, ...encodings].sort() : [];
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
            options={choices.map((each) => [each, encodingName(each)] as const)}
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
      <ol class="roster" tabIndex={0} aria-label={tournamentText.entrants(names.length)}>
        {names.slice(0, NAMES_SHOWN).map((name, index) => (
          <li key={index}>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ol>
      {names.length > NAMES_SHOWN && (
        <p class="muted">{common.andMore(names.length - NAMES_SHOWN)}</p>
      )}
    </>
  );
}

function encodingName(encoding: string): string {
  const names: Record<string, string> = text.encodings;
  return names[encoding] ?? encoding.toUpperCase();
}

function columnName({ heading, samples, kind }: Column, index: number): string {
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
