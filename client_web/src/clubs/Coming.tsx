import { useState } from "preact/hooks";
import { useTicks } from "../browser/hooks";
import { PageLink } from "../components/buttons";
import { Confirm } from "../components/Confirm";
import { ConfirmButton } from "../components/ConfirmButton";
import { Switch } from "../components/fields";
import { text } from "../i18n/clubs";
import { text as common } from "../i18n/common";
import type { ComingTournament, Week, WeeklyView } from "../protocol";
import { ListLink, PhaseTag, phaseText } from "../tournaments/lists";
import { useClub, useClubActions } from "./context";
import { dayOfDate, isCheckInOpen, listOf, weeklyTime } from "./labels";

const CLOCK_MS = 10_000;

export function Coming() {
  const { club, isHost } = useClub();
  const { coming, weekly } = club;
  const skipped = weekly?.weeks.flatMap((it) => (it.skipped ? dayOfDate(it.date) : [])) ?? [];
  const repeat = !weekly ? text.repeat : weekly.stopped ? text.resume : text.changeWeekly;
  return (
    <section class="card" aria-label={text.coming}>
      <h2>{text.coming}</h2>
      {coming.length > 0 && (
        <ul class="tournament-list">
          {coming.map((it) => (
            <li key={it.id}>
              <ComingLink {...it} />
            </li>
          ))}
        </ul>
      )}
      {weekly && !weekly.stopped ? (
        <p class="muted">
          {weeklyTime(weekly)}{" "}
          {skipped.length > 0 && <b class="club-skipped">{text.skipped(listOf(skipped))}</b>}
        </p>
      ) : (
        coming.length === 0 && <p class="muted">{text.nothingComing}</p>
      )}
      {isHost && (
        <>
          {weekly?.stopped && <p class="warning">{text.stopped[weekly.stopped]}</p>}
          <div class="actions">
            <PageLink to={`/club/${club.id}/weekly`} class="button small">
              {repeat}
            </PageLink>
            <PageLink to={`/club/${club.id}/host`} class="button small">
              {text.hostOnce}
            </PageLink>
          </div>
          {weekly && <Weeks weekly={weekly} />}
        </>
      )}
    </section>
  );
}

/** Once check-in is open, opening the tournament checks a member in, so their row asks them to. */
function ComingLink(coming: ComingTournament) {
  const { id, name, at, running } = coming;
  useTicks(CLOCK_MS);
  const mayJoin = useClub().club.member !== null && isCheckInOpen(coming, Date.now() / 1000);
  const timing = { phase: running ? "running" : "signup", startsAt: at } as const;
  return (
    <ListLink to={`/event/${id}`} name={name} detail={mayJoin ? phaseText(timing) : undefined}>
      {mayJoin ? <span class="button small primary">{common.join}</span> : <PhaseTag {...timing} />}
    </ListLink>
  );
}

function Weeks({ weekly: { weeks } }: { weekly: WeeklyView }) {
  const { act } = useClubActions();
  // The next week's tournament is open already, and skipping it deletes it.
  const [asked, setAsked] = useState<Week | null>(null);
  const toggle = ({ date, skipped }: Week) => act({ kind: "skip", date, skip: !skipped });
  return (
    <details>
      <summary>{text.weeks}</summary>
      <div class="club-weeks">
        {weeks.map((week) => (
          <Switch
            key={week.date}
            label={dayOfDate(week.date)}
            isOn={!week.skipped}
            isDisabled={week.skipped && week === weeks[0]}
            set={() => (week === weeks[0] ? setAsked(week) : toggle(week))}
          />
        ))}
      </div>
      <ConfirmButton variant="small danger" warning={text.stopIs} act={() => act({ kind: "stop" })}>
        {text.stop}
      </ConfirmButton>
      {asked && (
        <Confirm
          warning={text.skipIs}
          action={text.skip}
          act={() => toggle(asked)}
          close={() => setAsked(null)}
        />
      )}
    </details>
  );
}
