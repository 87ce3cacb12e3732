import type { ComponentChildren } from "preact";
import { Field, Select, Switch, upTo } from "../../components/fields";
import { text } from "../../i18n/terms";
import { text as tournamentText } from "../../i18n/tournament";
import type { Format } from "../../protocol";
import type { Editing } from "./TermsForm";

const KINDS = Object.keys(tournamentText.formats) as Format["kind"][];

/** `children` are more fields for the row of options. */
export function FormatFields({
  terms: { format },
  change,
  children,
}: Editing & { children: ComponentChildren }) {
  const set = (format: Format) => change({ format });
  const automatic = [null, text.automatic] as const;
  return (
    <>
      <fieldset class="presets formats">
        <legend>{text.format}</legend>
        {KINDS.map((kind) => (
          <button
            key={kind}
            type="button"
            aria-pressed={kind === format.kind}
            onClick={() => kind === format.kind || set({ kind })}
          >
            <b>{tournamentText.formats[kind]}</b>
            <small>{text.formats[kind]}</small>
          </button>
        ))}
      </fieldset>
      <div class="form-row">
        {format.kind === "groups" && (
          <>
            <Select
              label={text.groups}
              value={format.groups ?? null}
              options={[automatic, ...upTo(Math.max(64, format.groups ?? 0))]}
              set={(groups) => set({ ...format, groups })}
            />
            <Select
              label={text.advance}
              value={format.advance ?? 2}
              options={upTo(8)}
              set={(advance) => set({ ...format, advance })}
            />
          </>
        )}
        {format.kind === "swiss" && (
          <Select
            label={text.rounds}
            value={format.rounds ?? null}
            options={[automatic, ...upTo(30)]}
            set={(rounds) => set({ ...format, rounds })}
          />
        )}
        {format.kind === "arena" && (
          <Field
            label={text.minutes}
            value={`${format.minutes ?? 30}`}
            range={{ min: 1, max: 720 }}
            isImmediate
            commit={(typed) => set({ ...format, minutes: Number(typed) })}
          />
        )}
        {children}
      </div>
      {(format.kind === "single" || format.kind === "groups") && (
        <Switch
          label={text.thirdPlace}
          isOn={!!format.third_place}
          set={(third_place) => set({ ...format, third_place })}
        />
      )}
      {format.kind === "round-robin" && (
        <Switch
          label={text.twice}
          isOn={!!format.twice}
          set={(twice) => set({ ...format, twice })}
        />
      )}
    </>
  );
}
