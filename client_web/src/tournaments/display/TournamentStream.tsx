import { errors } from "../../i18n/errors";
import { text } from "../../i18n/tournament";
import type { StandingRow } from "../../protocol";
import { StatusCard } from "../../watch/cards";
import type { StreamOptions } from "../../watch/stream/options";
import { StreamView } from "../../watch/stream/StreamView";
import { TournamentContext, usePage, useSubscription } from "../context";
import { Announcement, TournamentClock, TournamentStatus } from "../Heading";
import { rowsOf } from "../model/pageDiff";
import type { TournamentSubscription } from "../model/subscription";
import { Podium } from "../views/Podium";
import { StandingsTable } from "../views/Standings";
import { useFeaturedRoom } from "./useFeaturedRoom";
import "../styles/page.css";
import "../styles/display.css";

const LINES = 8;

export function TournamentStream({ id, options }: { id: string; options: StreamOptions }) {
  const subscription = useSubscription(id);
  return subscription && <FeaturedMatches subscription={subscription} options={options} />;
}

function FeaturedMatches({
  subscription,
  options,
}: {
  subscription: TournamentSubscription;
  options: StreamOptions;
}) {
  const tournament = subscription.tournament.value;
  const room = useFeaturedRoom(tournament);
  const idle = subscription.isGone.value ? (
    <StatusCard title={errors.no_such_event} />
  ) : (
    <StandingsCard subscription={subscription} hidesNames={options.names !== "all"} />
  );
  return <StreamView room={room} options={options} idle={idle} />;
}

interface StandingsCardProps {
  subscription: TournamentSubscription;
  hidesNames: boolean;
}

function StandingsCard({ subscription, hidesNames }: StandingsCardProps) {
  const page = usePage(subscription, "standings");
  if (!page) return null;
  const { event: tournament } = page;
  const named = (line: StandingRow) =>
    hidesNames ? { ...line, name: text.seeded(line.seed) } : line;
  const lines = rowsOf(page, "standing")
    .slice(0, tournament.announcement ? LINES - 2 : LINES)
    .map(named);
  return (
    <TournamentContext.Provider
      value={{ subscription, tournament, you: null, isForAudience: true }}
    >
      <div class="card stream-standings">
        <div class="spread">
          <h2>{tournament.terms.name}</h2>
          <TournamentClock />
        </div>
        <TournamentStatus />
        <Announcement />
        {tournament.phase === "running" && (
          <StandingsTable lines={lines} label={text.tabs.standings} />
        )}
        {tournament.phase === "finished" && <Podium leaders={tournament.leaders.map(named)} />}
      </div>
    </TournamentContext.Provider>
  );
}
