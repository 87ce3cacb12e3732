import { Button, PageLink } from "../components/buttons";
import { Switch } from "../components/fields";
import { text } from "../i18n/clubs";
import { text as tournamentText } from "../i18n/tournament";
import { clockTime } from "../i18n/units";
import type { Week, WeeklyView } from "../protocol";
import { dayOfDate, listOf, weeklyTime } from "./labels";
import { useClub, useClubActions } from "./requests";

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
          {coming.map(({ id, name, at, running }) => (
            <li key={id}>
              <PageLink to={`/event/${id}`}>
                <b>{name}</b>
                <small class={running ? "phase running" : "phase"}>
                  {at && !running
                    ? clockTime(at)
                    : tournamentText.phases[running ? "running" : "signup"]}
                </small>
              </PageLink>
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

function Weeks({ weekly: { weeks } }: { weekly: WeeklyView }) {
  const { act, confirmFirst, confirmation } = useClubActions();
  const toggle = (week: Week) => {
    const action = { kind: "skip", date: week.date, skip: !week.skipped } as const;
    if (week === weeks[0]) confirmFirst(text.skip, text.skipIs, action);
    else void act(action);
  };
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
            set={() => toggle(week)}
          />
        ))}
      </div>
      <Button
        variant="small danger"
        press={() => confirmFirst(text.stop, text.stopIs, { kind: "stop" })}
      >
        {text.stop}
      </Button>
      {confirmation}
    </details>
  );
}
