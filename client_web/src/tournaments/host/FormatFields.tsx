import type { ComponentChildren } from "preact";
import { Field, Select, Switch, upTo } from "../../components/fields";
import { text as heatsText } from "../../i18n/heats";
import { text } from "../../i18n/terms";
import { text as tournamentText } from "../../i18n/tournament";
import type { Format, HeatsInput } from "../../protocol";
import type { Editing } from "./TermsForm";
import { DELAY_S } from "./validation";

const KINDS = Object.keys(tournamentText.formats) as Format["kind"][];

/** `children` are more fields for the row of options, in a format that has matches. */
export function FormatFields({
  terms: { format, delay_s },
  change,
  children,
}: Editing & { children: ComponentChildren }) {
  const set = (format: Format) => change({ format });
  // A heat is one race, and a class watches it on the wall while it runs.
  const choose = (kind: Format["kind"]) =>
    kind === "heats"
      ? change({ format: { kind }, first_to: 1, last_first_to: null, delay_s: 0 })
      : change({
          format: { kind },
          delay_s: format.kind === "heats" ? delay_s || DELAY_S : delay_s,
        });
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
            onClick={() => kind === format.kind || choose(kind)}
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
        {format.kind === "heats" ? <HeatsFields format={format} set={set} /> : children}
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

function HeatsFields({ format, set }: { format: HeatsInput; set: (format: Format) => void }) {
  return (
    <>
      <Select
        label={heatsText.mode}
        value={!!format.knockout}
        options={[
          [false, heatsText.byPoints],
          [true, heatsText.byKnockout],
        ]}
        set={(knockout) => set({ ...format, knockout })}
      />
      <Select
        label={text.rounds}
        value={format.rounds ?? 3}
        options={upTo(10)}
        set={(rounds) => set({ ...format, rounds })}
      />
      <Field
        label={heatsText.breakSeconds}
        value={`${format.break_s ?? 20}`}
        range={{ min: 1, max: 600 }}
        isImmediate
        commit={(typed) => set({ ...format, break_s: Number(typed) })}
      />
      <Field
        label={heatsText.seats}
        value={`${format.seats ?? 200}`}
        range={{ min: 9, max: 200 }}
        isImmediate
        commit={(typed) => set({ ...format, seats: Number(typed) })}
      />
    </>
  );
}
