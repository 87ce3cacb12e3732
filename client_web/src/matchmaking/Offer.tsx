import { Button } from "../components/buttons";
import { text as home } from "../i18n/home";
import { text } from "../i18n/matchmaking";
import { useJson } from "../net/useJson";
import type { RecordingOffer, Rules } from "../protocol";
import { playBot } from "../state/bots";
import { roomSubscription } from "../state/roomSubscription";

const OFFER_S = 10;

/** What to play when nobody comes. It is fetched beforehand, so that it appears in one piece. */
export function Offer({ rules, seconds }: { rules: Rules | undefined; seconds: number }) {
  const isDueSoon = rules && !rules.battle && seconds >= OFFER_S / 2;
  const { data } = useJson<RecordingOffer>(isDueSoon ? `/api/recordings/${rules.game}` : null);
  const recording = data?.recording;
  return (
    <div class="offer" role="status">
      {seconds >= OFFER_S && rules && (
        <>
          <p>
            {recording
              ? text.recordingOffer(recording.player.name, recording.rating)
              : text.botOffer}
          </p>
          {recording && (
            <Button
              variant="primary"
              press={() => roomSubscription.openRoom({ type: "race_ghost", ...recording.ghost })}
            >
              {text.raceRecording}
            </Button>
          )}
          <Button variant={recording ? "" : "primary"} press={() => playBot(rules)}>
            {home.playBot}
          </Button>
        </>
      )}
    </div>
  );
}
