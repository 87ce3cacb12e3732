import { useTicks } from "../browser/hooks";
import { text } from "../i18n/tournament";
import { timeLeftText } from "../i18n/units";
import type { TournamentSubscription } from "./model/subscription";

const DAY_S = 86_400;

export function TimeLeft({
  until,
  subscription,
}: {
  until: number;
  subscription: TournamentSubscription;
}) {
  useTicks(500);
  return <Duration seconds={until - subscription.now()} />;
}

export function Duration({ seconds }: { seconds: number }) {
  return (
    <b class="time-left" role="timer">
      {seconds < 2 * DAY_S ? timeLeftText(seconds) : text.days(Math.floor(seconds / DAY_S))}
    </b>
  );
}
