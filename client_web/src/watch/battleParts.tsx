/** The parts of `battle/`, fed from a `GameView`. Each is nothing in a game that has no such part. */

import { IceMeter } from "../battle/IceMeter";
import { TeamBar } from "../battle/TeamBar";
import { type GameView, type SeatView, seatsOf } from "./gameView";
import { teamsOf } from "./lead";

interface SeatMeterProps {
  gameView: GameView;
  seatView: SeatView;
  isCompact?: boolean;
}

export function SeatMeter({ gameView, seatView: { meter }, isCompact }: SeatMeterProps) {
  const { ice_limits: limits, clock, seeks } = gameView;
  return meter && limits ? <IceMeter key={seeks} {...{ meter, limits, clock, isCompact }} /> : null;
}

export function TeamTotals({ gameView }: { gameView: GameView }) {
  const { settings, seatViews, leadingTeam, goal_score, ice_limits } = gameView;
  if (!settings.teams) return null;
  return (
    <TeamBar
      racers={seatViews}
      teams={teamsOf(seatsOf(gameView))}
      leader={leadingTeam}
      goalScore={goal_score}
      limits={ice_limits}
    />
  );
}
