import { useTicks } from "../browser/hooks";
import { PageLink } from "../components/buttons";
import { Icon } from "../components/Icon";
import { definitionOf } from "../games";
import { text as heatsText } from "../i18n/heats";
import { text as sharing } from "../i18n/sharing";
import { text } from "../i18n/tournament";
import { clockTime } from "../i18n/units";
import { useTournament } from "./context";
import { formatChange } from "./model/formatChange";
import { arenaSecondsLeft } from "./model/formats";
import { summaryOf } from "./model/labels";
import { Duration } from "./TimeLeft";

export function Heading() {
  const { tournament } = useTournament();
  const { terms } = tournament;
  const ending = tournament.timed_out ? "timed_out" : tournament.ending;
  const change = tournament.phase !== "signup" && formatChange(tournament);
  return (
    <header class="tournament-heading">
      {tournament.club && (
        <PageLink to={`/club/${tournament.club}/season`} class="club-link">
          <Icon name="back" />
          {text.toClub}
        </PageLink>
      )}
      <div class="spread">
        <h1>{terms.name}</h1>
        <TournamentClock />
      </div>
      <p class="muted">
        {summaryOf(terms)} · {definitionOf(terms.rules.game).goal(terms.rules)}
      </p>
      <TournamentStatus />
      {change && <p class="muted">{change}</p>}
      {ending && ending !== "played_out" && <p class="muted">{text.endings[ending]}</p>}
      {tournament.closed && <p class="muted">{text.closed}</p>}
      {terms.description && (
        <p class="tournament-description" dir="auto">
          {terms.description}
        </p>
      )}
      {tournament.phase === "signup" && terms.starts_at && (
        <a class="calendar-link" href={`/api/events/${tournament.id}.ics`} download>
          <Icon name="calendar" />
          {sharing.addToCalendar}
        </a>
      )}
      <Announcement />
    </header>
  );
}

export function TournamentStatus() {
  const { tournament } = useTournament();
  const { phase, terms } = tournament;
  const state = tournament.paused ? "paused" : phase;
  const hasMatches = tournament.format.kind !== "heats";
  const details = [
    phase === "signup" && terms.starts_at && text.startsAt(clockTime(terms.starts_at)),
    phase === "running" && currentRound(),
    tournament.awaits_results && text.awaitsResults,
    text.entrants(tournament.entrants),
    phase !== "finished" && text.here(tournament.here),
    phase === "signup" && terms.check_in && text.checkedIn(tournament.checked_in),
    hasMatches && phase === "running" && text.liveCount(tournament.live),
    hasMatches && phase !== "signup" && text.doneCount(tournament.done),
  ];
  function currentRound() {
    const { format, views, rounds } = tournament;
    const hasRounds = format.kind === "swiss" || format.kind === "heats";
    return hasRounds && rounds && text.roundOf(Math.max(1, views.length), rounds);
  }
  return (
    <p class="tournament-status">
      <b class={`phase ${state}`}>{text.phases[state]}</b>
      {details.filter(Boolean).map((detail, index) => (
        <span key={index}>{detail}</span>
      ))}
    </p>
  );
}

/** An arena's time, or the break between two rounds of heats. */
export function TournamentClock() {
  const { tournament, subscription } = useTournament();
  useTicks(500);
  const { next_round_at } = tournament;
  const now = subscription.now();
  const seconds = next_round_at ? next_round_at - now : arenaSecondsLeft(tournament, now);
  if (seconds === null) return null;
  return (
    <p class="countdown-to">
      <small>{next_round_at ? heatsText.nextRound : text.timeLeft}</small>
      <Duration seconds={seconds} />
    </p>
  );
}

export function Announcement() {
  const { announcement } = useTournament().tournament;
  return (
    <div class="announcement" role="status">
      {announcement && (
        <p>
          <small>{text.announcement}</small> <bdi>{announcement}</bdi>
        </p>
      )}
    </div>
  );
}
