import { Button } from "../../components/buttons";
import { text } from "../../i18n/hosting";
import { useTournament } from "../context";
import { featuredHeat } from "../heats/labels";
import { StopHeatButton } from "./HeatDialog";
import { useHostActions } from "./useHostActions";

/** What a host needs at hand while it runs. A teacher's only screen may be the projector. */
export function PlayControls() {
  const { tournament } = useTournament();
  const { act, isBusy } = useHostActions();
  const { phase, paused } = tournament;
  const heat = featuredHeat(tournament);
  if (phase !== "running") return null;
  return (
    <>
      {heat && <StopHeatButton key={heat.room} heat={heat} />}
      <Button
        variant={paused ? "primary" : "small"}
        isDisabled={isBusy}
        press={() => act({ kind: paused ? "resume" : "pause" })}
      >
        {paused ? text.resume : text.pause}
      </Button>
    </>
  );
}
