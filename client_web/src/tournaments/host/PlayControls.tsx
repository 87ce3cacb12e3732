import { Button } from "../../components/buttons";
import { ConfirmButton } from "../../components/ConfirmButton";
import { text as heatsText } from "../../i18n/heats";
import { text } from "../../i18n/hosting";
import { useTournament } from "../context";
import { featuredHeat } from "../heats/labels";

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
      {heat && (
        <ConfirmButton
          key={heat.room}
          variant="small"
          warning={heatsText.stopIs}
          act={() => act({ kind: "stop_heat", match: heat.key })}
        >
          {heatsText.stop}
        </ConfirmButton>
      )}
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
