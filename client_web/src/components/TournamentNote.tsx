import { useTicks } from "../browser/hooks";
import { text } from "../i18n/result";
import { timeLeftText } from "../i18n/units";
import { newsOf } from "../state/tournamentMatch";

/** In a tournament's match: the arena's clock, and then that the match does not count. */
export function TournamentNote({ room, goal }: { room: string; goal?: string }) {
  const news = newsOf(room);
  if (news?.title) return <b role="alert">{news.title}</b>;
  if (!news?.arenaSecondsLeft) return <>{goal}</>;
  return (
    <>
      <ArenaTime secondsLeft={news.arenaSecondsLeft} />
      {goal && ` · ${goal}`}
    </>
  );
}

function ArenaTime({ secondsLeft }: { secondsLeft: () => number }) {
  useTicks(500);
  return <span>{text.arenaEndsIn(timeLeftText(secondsLeft()))}</span>;
}
