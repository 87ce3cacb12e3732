import { definitionOf, titleOf } from "../games";
import { queueNamed } from "../games/queues";
import { text as common } from "../i18n/common";
import { text } from "../i18n/history";
import { language } from "../i18n/language";
import { raceTime } from "../i18n/units";
import type { HistoryRow } from "../protocol";
import { PageLink } from "./buttons";
import { Icon } from "./Icon";
import { RatingChange } from "./player";
import "./rows.css";

/** Rows of a history. Each leads to its replay and its analysis, while those can be read. */
export function MatchRows({ matches }: { matches: readonly HistoryRow[] }) {
  return (
    <ol class="rows history">
      {matches.map((match) => (
        <li key={match.room}>
          {match.replay === "kept" ? (
            <>
              <PageLink to={`/replay/${match.room}`} class="row" title={text.replay}>
                <Summary match={match} />
              </PageLink>
              <PageLink
                to={`/replay/${match.room}/analysis`}
                class="icon-button"
                title={text.analysis}
              >
                <Icon name="chart" />
              </PageLink>
            </>
          ) : (
            <div class="row">
              <Summary match={match} />
            </div>
          )}
        </li>
      ))}
    </ol>
  );
}

function Summary({ match }: { match: HistoryRow }) {
  const { result, kind, rating, change, score, ms } = match;
  const queue = queueNamed(match.game);
  const [kindName, against] = [text.kinds[kind], opponentsOf(match)];
  const details = [titleOf(queue), against && kind === "tournament" && kindName, dateOf(match.at)];
  return (
    <>
      <b class={`outcome ${result ?? ""}`}>
        {result ? text.results[result] : <Icon name={kind === "solo" ? "person" : "calendar"} />}
      </b>
      <span class="row-text">
        <bdi>{against ?? kindName}</bdi>
        <small class="muted">
          {!match.public && (
            <span role="img" aria-label={text.private} title={text.private}>
              <Icon name="lock" />
            </span>
          )}
          {details.filter(Boolean).join(" · ")}
        </small>
        {match.replay !== "kept" && <small class="muted">{text.noReplay[match.replay]}</small>}
      </span>
      <span class="row-figure">
        {rating ?? (ms === null ? definitionOf(queue.game).score(score ?? 0) : raceTime(ms))}
        {change !== null && <RatingChange change={change} />}
      </span>
    </>
  );
}

/** Null if there was nobody to name. */
function opponentsOf(match: HistoryRow): string | null {
  const { kind, players, teams, place, opponent, bot_level } = match;
  // The result already tells a first place, and a team's.
  if (players > 2)
    return place > 1 && !teams ? common.placeOf(place, players) : common.players(players);
  if (players === 1 || kind === "ghost") return null;
  return opponent?.name ?? (bot_level ? text.bot(bot_level) : text.erased);
}

/** The time of day for today, and the year only for an earlier one. */
function dateOf(at: number): string {
  const [date, now] = [new Date(1000 * at), new Date()];
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toDateString() === now.toDateString()
    ? date.toLocaleTimeString(language.value, { timeStyle: "short" })
    : date.toLocaleDateString(language.value, { year, month: "short", day: "numeric" });
}
