import { useMemo } from "preact/hooks";
import { Button } from "../parts/Button";
import { Icon } from "../parts/Icon";
import { IconButton } from "../parts/IconButton";
import { Select } from "../parts/Select";
import type { Seat } from "../protocol";
import { text } from "../text/replay";
import { minutesAndSeconds } from "../text/units";
import { LeadChart } from "../watch/LeadChart";
import { type Projector, SPEEDS } from "./projector";

interface Props {
  projector: Projector;
  /** Whose moves a step goes by. Null is everyone's. */
  seat: number | null;
}

export function Transport({ projector, seat }: Props) {
  const isPlaying = projector.isPlaying.value;
  return (
    <div class="transport">
      <Progress projector={projector} seat={seat} />
      <div class="transport-keys">
        <IconButton
          icon="previous"
          label={text.previousChange}
          press={() => projector.skipToChange(-1)}
        />
        <IconButton icon="back" label={text.previousMove} press={() => projector.step(-1, seat)} />
        <Button
          look="primary"
          label={isPlaying ? text.pause : text.play}
          press={() => projector.toggle()}
        >
          <Icon name={isPlaying ? "pause" : "replay"} />
        </Button>
        <IconButton icon="forward" label={text.nextMove} press={() => projector.step(1, seat)} />
        <IconButton icon="next" label={text.nextChange} press={() => projector.skipToChange(1)} />
      </div>
      <Select
        inline
        label={text.speed}
        value={projector.speed.value}
        options={SPEEDS.map((speed) => [speed, `${speed}×`] as const)}
        set={(speed) => projector.setSpeed(speed)}
      />
    </div>
  );
}

function Progress({ projector, seat }: Props) {
  const { reel } = projector;
  const countAt = (position: number) => (seat === null ? position : reel.movesBy(seat, position));
  return (
    <p class="transport-time">
      <span>
        <b>{minutesAndSeconds(projector.ms.value / 1000)}</b> /{" "}
        {minutesAndSeconds(reel.lengthMs / 1000)}
      </span>
      <small>
        {text.moveOf(countAt(projector.position.value), countAt(reel.game.moves.length))}
      </small>
    </p>
  );
}

/** The chart of the lead, which is also the slider that seeks. */
export function Timeline({ projector, seats }: { projector: Projector; seats: readonly Seat[] }) {
  const { samples, lengthMs } = projector.reel;
  const ms = projector.ms.value;
  const chart = useMemo(
    () => <LeadChart seats={seats} samples={samples} untilMs={lengthMs} spanMs={lengthMs} />,
    [projector],
  );
  return (
    <div class="timeline" style={{ "--played": `${(100 * ms) / lengthMs}%` }}>
      {chart}
      <input
        type="range"
        aria-label={text.time}
        aria-valuetext={minutesAndSeconds(ms / 1000)}
        max={lengthMs}
        value={Math.floor(ms)}
        onInput={(event) => projector.seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
