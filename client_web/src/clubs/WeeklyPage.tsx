import { useState } from "preact/hooks";
import { Select, upTo } from "../components/fields";
import { text } from "../i18n/clubs";
import { TermsEditor } from "../tournaments/host/EditPage";
import { HostingKeyField, hostingRefusal } from "../tournaments/host/fields";
import { defaultTerms } from "../tournaments/host/HostPage";
import type { DraftTerms } from "../tournaments/host/validation";
import { useClub } from "./context";
import { clubRefusal, weekdayName } from "./labels";

/** The whole club is on the list, so those who are absent must be left out at the start. */
export const CLUB_TERMS: Partial<DraftTerms> = {
  format: { kind: "heats" },
  delay_s: 0,
  check_in: true,
  open: false,
};

interface When {
  weekday: number;
  /** NaN while the time is half typed. */
  minute: number;
  zone: string;
}

export function WeeklyPage() {
  const { club, manage } = useClub();
  const { weekly } = club;
  const [when, setWhen] = useState<When>({
    weekday: weekly?.weekday ?? 4,
    minute: weekly?.minute ?? 15 * 60,
    zone: weekly?.zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  });
  const [key, setKey] = useState("");
  const saved = weekly?.terms ?? defaultTerms({ ...CLUB_TERMS, name: club.settings.name });
  if (!saved) return null;
  const isMoved = (["weekday", "minute", "zone"] as const).some((it) => when[it] !== weekly?.[it]);
  return (
    <TermsEditor
      title={text.repeat}
      home={`/club/${club.id}`}
      saved={saved}
      save={(terms) => manage({ kind: "repeat", terms, ...when, hosting_key: key || undefined })}
      inWords={hostingRefusal(clubRefusal)}
      entrants={club.members.length}
      start={<WhenFields when={when} set={setWhen} />}
      startProblem={Number.isNaN(when.minute) ? text.needsTime : null}
    >
      <p class="muted">{!weekly ? text.weeklyIs : isMoved ? text.replacesNext : text.keepsNext}</p>
      <HostingKeyField value={key} set={setKey} />
    </TermsEditor>
  );
}

function WhenFields({ when, set }: { when: When; set: (when: When) => void }) {
  // A half-typed time has no value, and writing that back would wipe the box.
  const [typed, setTyped] = useState(new Date(60_000 * when.minute).toISOString().slice(11, 16));
  const zones = [...new Set([when.zone, ...Intl.supportedValuesOf("timeZone")])].sort();
  return (
    <div class="form-row">
      <Select
        label={text.weekday}
        value={when.weekday}
        options={upTo(6, 0).map(([day]) => [day, weekdayName(day)] as const)}
        set={(weekday) => set({ ...when, weekday })}
      />
      <label class="field">
        <span>{text.time}</span>
        <input
          type="time"
          value={typed}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
            set({ ...when, minute: Math.floor(currentTarget.valueAsNumber / 60_000) });
          }}
        />
      </label>
      <Select
        label={text.zone}
        value={when.zone}
        options={zones.map((zone) => [zone, zone.replaceAll("_", " ")] as const)}
        set={(zone) => set({ ...when, zone })}
      />
    </div>
  );
}
