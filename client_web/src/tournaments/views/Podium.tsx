import { Podium as Steps } from "../../components/Podium";
import { text as common } from "../../i18n/common";
import { text } from "../../i18n/tournament";
import type { StandingRow } from "../../protocol";
import { useTournament } from "../context";
import { hasWinner } from "../model/places";

export function Podium({ leaders }: { leaders: StandingRow[] }) {
  // Only four leaders are sent, so the last step may lack some.
  const unsent = useTournament().tournament.more_on_podium;
  const more = unsent > 0 ? common.andMore(unsent) : undefined;
  return hasWinner(leaders) ? <Steps label={text.podium} leaders={leaders} more={more} /> : null;
}
