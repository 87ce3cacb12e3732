import { PageLink } from "../../components/buttons";
import { Icon } from "../../components/Icon";
import { text } from "../../i18n/daily";
import type { DailyBoard } from "../../protocol";
import { addDays, dailyPath, dayAt, dayText, weekOf } from "./days";

/** The streak, and the way to other days. A day with a first try is filled in. */
export function Week({ board: { game, date, now, own } }: { board: DailyBoard }) {
  const today = dayAt(now);
  const week = weekOf(date, today);
  const [first = date] = week;
  const pathOf = (day: string) => dailyPath(game, day === today ? undefined : day);
  const { streak = 0, best_streak = 0, played = [] } = own ?? {};
  return (
    <nav class="card week" aria-label={text.days}>
      <header>
        <div class="week-title">
          <h2>{streak > 0 ? text.streak(streak) : text.noStreak}</h2>
          {best_streak > streak && <small class="muted">{text.bestStreak(best_streak)}</small>}
        </div>
        <PageLink to={pathOf(addDays(first, -1))} class="icon-button" title={text.earlier}>
          <Icon name="back" />
        </PageLink>
        {!week.includes(today) && (
          <PageLink to={pathOf(addDays(first, 7))} class="icon-button" title={text.later}>
            <Icon name="forward" />
          </PageLink>
        )}
      </header>
      <ol>
        {week.map((day) => (
          <li key={day} class={played.includes(day) ? "was-played" : undefined}>
            <PageLink
              to={pathOf(day)}
              title={dayText(day, { dateStyle: "long" })}
              aria-current={day === date ? "page" : undefined}
            >
              <small>{day === today ? text.today : dayText(day, { weekday: "short" })}</small>
              <b>{Number(day.slice(-2))}</b>
              {played.includes(day) && <span class="sr-only">{text.played}</span>}
            </PageLink>
          </li>
        ))}
      </ol>
    </nav>
  );
}
